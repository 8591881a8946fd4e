import type { BodyOf, Dimension, TurretOf, WorldOf } from "../index.js";

// The engine's classes as the adapter's inside sees them: it never looks at a game's `data`.

export type AnyBody<D extends Dimension> = BodyOf<D, unknown>;
export type AnyTurret<D extends Dimension> = TurretOf<D, unknown, unknown, unknown>;
export type AnyWorld<D extends Dimension> = WorldOf<D, unknown, unknown, AnyTurret<D>> & {
  addTurret(options: object): AnyTurret<D>;
};
export type AnyEvent<D extends Dimension> = ReturnType<AnyWorld<D>["step"]>[number];

/** What a part can ride on. */
export type Entity<D extends Dimension> = AnyBody<D> | AnyTurret<D>;

/** Options on their way to the engine, which checks them. */
export type Options = Record<string, unknown>;

export function isTurret<D extends Dimension>(entity: Entity<D>): entity is AnyTurret<D> {
  return "muzzle" in entity;
}

export function parentOf<D extends Dimension>(entity: Entity<D>): Entity<D> | undefined {
  return isTurret(entity) ? entity.mount : (entity.parent as Entity<D> | undefined);
}

/** The nearest turret that a body rides on. */
export function turretUnder<D extends Dimension>(body: AnyBody<D> | undefined): AnyTurret<D> | undefined {
  const parent = body && parentOf(body);
  return !parent || isTurret(parent) ? parent : turretUnder(parent);
}

/** How far a shape can extend, from side to side. */
export function sizeOf<D extends Dimension>(body: AnyBody<D>): number {
  return 2 * (body.shape as { geometry: { reach: number } }).geometry.reach;
}
