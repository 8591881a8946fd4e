import { box, degToRad, type Vector, World } from "gunnery/2d";
import { battle, DRIVERS, type Round } from "./scenes/drivers.js";
import { printTable } from "./table.js";
import { countHits } from "./timing.js";

const TICK = 1 / 30;
const SILENT_TICKS = 30;

/** From the last three positions, oldest first: where it will be so many ticks on. */
type Guess = (recent: readonly Vector[], ticks: number) => Vector;

interface Method {
  readonly lead?: "learn";
  readonly guess?: Guess;
}

const straight: Guess = ([, before, now], ticks) => ({
  x: now.x + (now.x - before.x) * ticks,
  y: now.y + (now.y - before.y) * ticks,
});

const circular: Guess = (recent, ticks) => {
  const [first, before, now] = recent;
  const [ax, ay, bx, by] = [before.x - first.x, before.y - first.y, now.x - before.x, now.y - before.y];
  // The tangent, so that reversing is not taken for a half turn.
  const turn = Math.atan((ax * by - ay * bx) / (ax * bx + ay * by));
  if (!(Math.abs(turn) > 1e-6)) return straight(recent, ticks);
  const heading = Math.atan2(by, bx) + (turn * (ticks + 1)) / 2;
  const chord = (Math.hypot(bx, by) * Math.sin((turn * ticks) / 2)) / Math.sin(turn / 2);
  return { x: now.x + chord * Math.cos(heading), y: now.y + chord * Math.sin(heading) };
};

export const METHODS: Record<string, Method> = {
  "Straight lead": { guess: straight },
  "Circular lead": { guess: circular },
  "`lead: true`": {},
  '`lead: "learn"`': { lead: "learn" },
};

/** One world serves every round, so that a gun that learns keeps what it knows. */
export function score(rounds: readonly Round[], { lead, guess }: Method): number {
  const world = new World();
  const mount = world.addBody({ shape: box(36, 36), team: "red" });
  const target = world.addBody({ shape: box(36, 36), team: "blue" });
  const turret = world.addTurret({
    mount,
    lead,
    turnRate: degToRad(20) / TICK,
    reload: 16 * TICK,
    shell: { speed: 11 / TICK },
  });
  let recent: Vector[] = [];
  if (guess) target.predict = (seconds) => guess(recent, seconds / TICK);
  let hits = 0;
  for (const { gun, track } of rounds) {
    world.shells.forEach(({ id }) => void world.shells.remove(id));
    mount.teleport(gun);
    target.teleport(track[0]);
    for (let tick = 1; tick < track.length; tick++) {
      recent = [track[Math.max(0, tick - 2)], track[tick - 1], track[tick]];
      turret.enabled = tick >= SILENT_TICKS;
      target.moveTo(track[tick]);
      hits += countHits(world.step(TICK));
    }
  }
  return hits;
}

export function reportLead(): void {
  const names = Object.keys(DRIVERS);
  const battles = names.map((name) => battle(name));
  const rows = Object.entries(METHODS).map(([name, method]) => {
    const hits = battles.map((rounds) => score(rounds, method));
    return [name, ...[...hits, hits.reduce((sum, one) => sum + one)].map(String)];
  });
  printTable(["Hits", ...names, "All"], rows);
}
