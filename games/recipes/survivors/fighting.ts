import { circle, type Vector, World } from "gunnery/2d";
import { keepOnly, particleOf } from "./art.js";
import { steering } from "./input.js";
import { curse, Monster, moveMonsters, spawn } from "./monsters.js";
import { atRate, game, newGame } from "./progress.js";
import {
  CURSE,
  gunAt,
  HERO_LAYER,
  HERO_RADIUS,
  MONSTER_LAYER,
  MONSTERS,
  NIGHT,
  VIEW,
  VOLLEYS,
  type Volley,
} from "./rules.js";
import { barrel, distance, gems, gunnery, hero, horde, puffs } from "./scene.js";

/** The shape is in a picture's own pixels, and scales with each monster. */
const MONSTER_SHAPE = circle(12);

export function begin(): void {
  Object.assign(game, newGame());
  for (const layer of [gems, horde, puffs]) layer.removeParticles();
  hero.position.set(0, 0);
  gunnery.world = new World();
  gunnery.addBody(hero, { team: "hero", shape: circle(HERO_RADIUS), layer: HERO_LAYER });
  gunnery.addTurret(barrel, { range: 330, turnRate: 14, barrelLength: 22, ...gunAt(1) });
  gunnery.addInstances(horde, (particle) => ({
    team: "monsters",
    layer: MONSTER_LAYER,
    shape: MONSTER_SHAPE,
    health: MONSTERS[(particle as Monster).kind].health * (1 + (game.time / 62) ** 2),
  }));
  for (let gap = 240; gap < VIEW; gap += 12) spawn(gap);
}

gunnery.on("beforeStep", (seconds) => {
  game.time += seconds;
  const speed = 115 + 15 * game.levels.boots;
  hero.position.set(hero.x + steering.x * speed * seconds, hero.y + steering.y * speed * seconds);
  atRate("monster", 5 + 270 * (game.time / NIGHT) ** 2, seconds, () => spawn());
  atRate("curse", 0.3 + game.time / 100, seconds, curse);
  moveMonsters(seconds);

  for (const weapon of ["boomerang", "spark", "rocket"] as const) {
    const volley = (): Volley => VOLLEYS[weapon](game.levels[weapon]);
    atRate(weapon, volley().perSecond, seconds, (count) => {
      const { speed, turn, shell } = volley();
      const velocity = { x: speed * Math.cos(count * turn), y: speed * Math.sin(count * turn) };
      gunnery.world.fire({
        ...shell,
        position: hero.position,
        velocity,
        team: "hero",
        mask: MONSTER_LAYER,
        data: weapon,
      });
    });
  }
});

// The world has taken off the damage. What is left is to clear away the dead, and to collect their gems.
gunnery.on("afterStep", (seconds, events) => {
  for (const event of events) {
    if (event.type === "fire") continue;
    if (event.type === "hit" && event.object === hero) game.health -= CURSE.damage;
    if (event.splash) addPuff(event.position, 50 + 8 * game.levels.rocket, 0xff9040);
    for (const { particle, killed } of [...(event.type === "hit" ? [event] : []), ...(event.splash ?? [])]) {
      if (killed && particle instanceof Monster) kill(particle);
    }
  }
  keepOnly(horde, (monster) => !(monster as Monster).isDead);
  collectGems(seconds);
  keepOnly(puffs, (puff) => {
    puff.alpha -= 2.5 * seconds;
    return puff.alpha > 0;
  });
});

function kill(monster: Monster): void {
  const { radius, worth } = MONSTERS[monster.kind];
  monster.isDead = true;
  game.kills++;
  addPuff(monster, 1.3 * radius, 0xffffff);
  // A gem's worth is its volume.
  gems.addParticle(particleOf("gem", monster, Math.cbrt(worth)));
}

function addPuff(centre: Vector, radius: number, tint: number): void {
  puffs.addParticle(Object.assign(particleOf("puff", centre, radius / 15), { tint, alpha: 0.6 }));
}

/** Gems fly to the hero when they are near, and so do the oldest when there are too many. */
function collectGems(seconds: number): void {
  let surplus = gems.particleChildren.length - 250;
  keepOnly(gems, (gem) => {
    const gap = distance(gem, hero);
    const isPulled = surplus-- > 0 || gap < 90 + 30 * game.levels.boots;
    const share = isPulled ? Math.min((420 * seconds) / gap, 1) : 0;
    gem.x += (hero.x - gem.x) * share;
    gem.y += (hero.y - gem.y) * share;
    if (share === 1) game.experience += Math.round(gem.scaleX ** 3);
    return share < 1;
  });
}
