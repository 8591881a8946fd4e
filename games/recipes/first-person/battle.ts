import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Vector } from "gunnery/3d";
import type { GunneryEvent } from "gunnery/babylon";
import { bang, burst, muzzleFlash, topple } from "./effects.js";
import { addSoldier, carbine, enemies, feet, hand, head, held, player } from "./fighters.js";
import { announce, flash, showMenu } from "./hud.js";
import { GUNS, MOST_SOLDIERS, type Round, type Surface, WAVES, type Weapon } from "./rules.js";
import { gunnery, world } from "./scene.js";
import { cellAt, cells, cellsOf, centreOf } from "./yard.js";

const CHIPS = {
  concrete: "#dcd8cc",
  wood: "#7a4a22",
  steel: "#ffe27a",
  leg: "#8c1d14",
  torso: "#8c1d14",
  head: "#8c1d14",
};
export const battle = { wave: 0, nextArrival: 0.5, headShots: 0, isOver: false };

function end(title: string): void {
  battle.isOver = true;
  showMenu(
    title,
    `Wave ${battle.wave}, ${Math.round(world.time)} seconds, head shots: ${battle.headShots}.`,
    "Play again",
  );
}

/** The part of a hit that a body in reach of a splash has too. */
type Blow = Pick<
  Extract<GunneryEvent<Surface, Round>, { type: "hit" }>,
  "body" | "object" | "point" | "damage" | "killed"
>;

function takeBlow({ body, object, point, damage, killed }: Blow, from: Vector, isPlayers: boolean): void {
  if (body.root === player.body) {
    if (damage === 0) return;
    const bearing = Math.atan2(from.x - feet.position.x, from.z - feet.position.z) - feet.rotation.y;
    flash("wound", { rotate: `${bearing}rad` }, 900);
    player.hurtAt = world.time;
    if (killed) end("You are down");
    return;
  }
  const enemy = [...enemies].find((one) => one.body === body.root);
  if (enemy && isPlayers) flash("marker", { color: killed ? "var(--bad)" : "white" }, 350);
  if (!killed) return;
  if (body.data === "head") announce(`Head shot ${++battle.headShots}`);
  burst(point, CHIPS[body.data], 25, 3, 0.14);
  if (enemy) {
    enemies.delete(enemy);
    enemy.body.remove();
    topple(enemy.root);
  } else if (object) {
    cells[cellAt(object.position)] = " ";
    object.dispose();
  }
}

function onShellEvent(event: Exclude<GunneryEvent<Surface, Round>, { type: "fire" }>): void {
  const isPlayers = event.team === "player";
  if (event.type === "hit" && event.data === "bullet" && event.body.root !== player.body) {
    burst(event.point, CHIPS[event.body.data], 5, 1.5, 0.06);
  }
  if (event.type === "hit") takeBlow(event, event.owner?.position ?? event.position, isPlayers);
  if (!event.splash) return;
  for (const color of ["#fff3b0", "#ff9a2a", "#4a423c"]) burst(event.position, color, 14, 6, 0.8);
  bang(event.position, 350, 0.9);
  for (const blow of event.splash) takeBlow(blow, event.position, isPlayers);
}

gunnery.on("hit", onShellEvent);
gunnery.on("expire", onShellEvent);
gunnery.on("fire", ({ position, data, turret }) => {
  if (data !== "bullet") return;
  bang(position, turret === carbine ? 2600 : 1500, 0.14);
  muzzleFlash(position, turret === carbine ? 0.6 : 2);
  if (turret !== carbine) return;
  head.rotation.x -= 0.008;
  held.turret.position.z -= 0.05;
});

/** The soldiers of this wave who have yet to come in. */
export const reserves: Weapon[] = [];

export function runWaves(): void {
  const soldiers = [...enemies].filter(({ hips }) => hips.length > 0).length;
  if (reserves.length === 0 && soldiers > 0) battle.nextArrival = world.time + 4;
  if (world.time < battle.nextArrival || soldiers === MOST_SOLDIERS) return;
  const weapon = reserves.shift();
  if (weapon) {
    const distanceTo = (cell: number): number => Vector3.Distance(new Vector3(...centreOf(cell)), feet.position);
    const gates = cellsOf("x").filter((cell) => distanceTo(cell) > 14);
    addSoldier(gates[Math.floor(gates.length * Math.random())], weapon);
    battle.nextArrival = world.time + 1.5;
  } else if (battle.wave < WAVES.length) {
    reserves.push(...WAVES[battle.wave]);
    hand.ammo = GUNS.hand.magazine.size;
    announce(`Wave ${++battle.wave}`);
  } else if (enemies.size > 0) announce("Now destroy the sentry gun");
  else end("The yard is yours");
}
