import { Particle } from "pixi.js";
import { TEXTURES } from "./art.js";
import { game } from "./progress.js";
import { CURSE, HERO_RADIUS, MONSTERS, type MonsterKind, VIEW } from "./rules.js";
import { distance, gunnery, hero, horde } from "./scene.js";

/** A monster is its particle. The adapter keeps a body on it, for as long as it is in the horde. */
export class Monster extends Particle {
  readonly kind: MonsterKind;
  isDead = false;

  constructor(kind: MonsterKind) {
    const scale = MONSTERS[kind].radius / 12;
    super({ texture: TEXTURES[kind], anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale });
    this.kind = kind;
  }
}

function place(monster: Monster, angle: number, gap = VIEW + 30): void {
  monster.x = hero.x + gap * Math.cos(angle);
  monster.y = hero.y + gap * Math.sin(angle);
}

export function spawn(gap?: number): void {
  if (horde.particleChildren.length >= 3000) return;
  const kinds = (Object.keys(MONSTERS) as MonsterKind[]).filter((kind) => game.time >= MONSTERS[kind].from);
  let roll = Math.random() * kinds.reduce((sum, kind) => sum + MONSTERS[kind].share, 0);
  const kind = kinds.find((kind) => {
    roll -= MONSTERS[kind].share;
    return roll < 0;
  });
  place(horde.addParticle(new Monster(kind ?? "ghoul")) as Monster, 2 * Math.PI * Math.random(), gap);
}

/** A monster that is far enough away to be dodged casts a slow curse at the hero. */
export function curse(): void {
  const casters = horde.particleChildren.filter((monster) => distance(monster, hero) > 220);
  const position = casters[Math.floor(Math.random() * casters.length)];
  if (!position) return;
  const scale = 150 / distance(position, hero);
  const { x, y } = position;
  gunnery.world.fire({ ...CURSE, position: { x, y }, velocity: { x: (hero.x - x) * scale, y: (hero.y - y) * scale } });
}

/** The last monster to be seen in each cell of a grid that wraps round. The next one there is pushed away from it. */
const occupants = new Array<Monster | undefined>(128 * 128);

export function moveMonsters(seconds: number): void {
  const { x, y } = hero;
  occupants.fill(undefined);
  for (const monster of horde.particleChildren as Monster[]) {
    const { speed, radius, bite } = MONSTERS[monster.kind];
    const gap = distance(monster, { x, y }) || 1;
    // One that is left behind comes back ahead. The adapter sees a teleport, so no bullet hits it on the way.
    if (gap > VIEW + 150) place(monster, Math.atan2(y - monster.y, x - monster.x) + Math.random() - 0.5);
    else if (gap < radius + HERO_RADIUS) game.health -= bite * seconds;
    else {
      monster.x += ((x - monster.x) / gap) * speed * seconds;
      monster.y += ((y - monster.y) / gap) * speed * seconds;
    }
    const cell = ((monster.x >> 4) & 127) * 128 + ((monster.y >> 4) & 127);
    const other = occupants[cell];
    occupants[cell] = monster;
    if (!other) continue;
    const push = (90 * seconds) / (distance(monster, other) || 1);
    monster.x += (monster.x - other.x) * push;
    monster.y += (monster.y - other.y) * push;
  }
}
