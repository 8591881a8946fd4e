import { angleDelta, type HitQuery, type Ruling, turnToward } from "gunnery/2d";
import { ahead, clamp, polar } from "../../common/vectors.js";
import { armour } from "../rules/armour.js";
import { drive, type Stance } from "../rules/driving.js";
import { BUILDING, WALL } from "../rules/layers.js";
import { PLAYER_ROUNDS, PLAYER_SHELLS } from "../rules/magazine.js";
import { FLAK_SHELL, type Round, type Shell } from "../rules/rounds.js";
import { type BattleWorld, ON_THE_MARK, type Unit } from "../rules/unit.js";
import { type Controls, type ShotState, TICK, type UnitState } from "./protocol.js";

/** Every shell that is fired in the arena. */
export const SHOT_SHELLS: Shell[] = [...PLAYER_ROUNDS.map((round) => PLAYER_SHELLS[round]), FLAK_SHELL];

export type Shot = Pick<ShotState, "number" | "shell" | "x" | "y" | "vx" | "vy" | "lifetime">;

/**
 * One tick of a player's tank, and the shot if it fires. The server runs it to decide and the player's page to predict,
 * which replays it from any `state`. So the gun is aimed here, and not by its turret.
 * `traffic` is the other tanks, as they were on the screen.
 */
export function stepTank(
  world: BattleWorld,
  tank: Unit,
  state: UnitState,
  controls: Controls,
  traffic: Stance[],
): Shot | undefined {
  const { gun, blueprint } = tank;
  if (!gun) return;
  tank.position = { x: state.x, y: state.y };
  tank.angle = state.angle;
  tank.speed = state.speed;
  drive(world, tank, { x: controls.moveX, y: controls.moveY }, TICK, traffic);

  // Angles are never wrapped, as a correction is smoothed like any other number.
  const carried = state.gunAngle + angleDelta(state.angle, tank.angle);
  const wanted = Math.atan2(controls.aimY, controls.aimX);
  state.gunAngle = carried + angleDelta(carried, turnToward(carried, wanted, (blueprint.gun?.turnRate ?? 0) * TICK));
  state.angle += angleDelta(state.angle, tank.angle);
  state.x = tank.position.x;
  state.y = tank.position.y;
  state.speed = tank.speed;
  state.reloadLeft = Math.max(0, state.reloadLeft - TICK);
  if (!controls.fire || state.reloadLeft > 0 || Math.abs(angleDelta(state.gunAngle, wanted)) >= ON_THE_MARK) return;

  const round = PLAYER_ROUNDS[controls.round];
  if (round !== "explosive") {
    if (state[round] === 0) return;
    state[round]--;
  }
  state.reloadLeft = gun.reload;
  const { speed, lifetime } = SHOT_SHELLS[controls.round];
  const muzzle = ahead(tank.position, state.gunAngle, gun.barrelLength);
  // A barrel that pokes through a corner must not shoot from the far side of it.
  const isMuzzleInWall = round !== "mortar" && world.cast({ from: tank.position, to: muzzle, mask: BUILDING | WALL });
  const { x: vx, y: vy } = polar(state.gunAngle, speed);
  const throwLength = clamp(Math.hypot(controls.aimX, controls.aimY), gun.barrelLength + 1, gun.range);
  return {
    ...(isMuzzleInWall ? tank.position : muzzle),
    vx,
    vy,
    lifetime: lifetime ?? (throwLength - gun.barrelLength) / speed,
    shell: controls.round,
    number: ++state.shots,
  };
}

/** Fires a shot as of `time`, and returns its shell's id. */
export function fireShot(
  world: BattleWorld,
  owner: Unit,
  { shell, x, y, vx, vy, lifetime }: Shot,
  time: number,
): number {
  const { speed, overfly, airburst, ...options } = SHOT_SHELLS[shell];
  return world.fire({ ...options, position: { x, y }, velocity: { x: vx, y: vy }, lifetime, owner: owner.body, time });
}

/** Flak's armour, but bombs pass over everything, and a shell does no harm to its own side. */
export function resolveHit(hit: HitQuery<Unit, Round>): Ruling | undefined {
  if (hit.cause === "splash") return undefined;
  if (hit.data.name === "mortar") return { outcome: "ignore" };
  return hit.team !== undefined && hit.team === hit.body.team ? { damage: 0 } : armour(hit);
}
