import type { BodyOf, Dimension, TurretOf, WorldOf } from "../index.js";
import type { Vec } from "../math/vec.js";

// The core's classes without their `data` types, which the adapters never look into.

export type AnyBody<D extends Dimension> = BodyOf<D, unknown>;
export type AnyTurret<D extends Dimension> = TurretOf<D, unknown, unknown, unknown>;
export type AnyWorld<D extends Dimension> = WorldOf<D, unknown, unknown, AnyTurret<D>> & {
  addTurret(options: object): AnyTurret<D>;
};
export type AnyEvent<D extends Dimension> = ReturnType<AnyWorld<D>["step"]>[number];

/** A body or a turret: what a node can be linked to, and what a part can be attached to. */
export type Entity<D extends Dimension> = AnyBody<D> | AnyTurret<D>;

/** Options on their way to the core, which checks them. */
export type Options = Record<string, unknown>;

export function isTurret<D extends Dimension>(entity: Entity<D>): entity is AnyTurret<D> {
  return "muzzle" in entity;
}

export function parentOf<D extends Dimension>(entity: Entity<D>): Entity<D> | undefined {
  return isTurret(entity) ? entity.mount : (entity.parent as Entity<D> | undefined);
}

/** The nearest turret that a body is attached to. */
export function turretUnder<D extends Dimension>(body: AnyBody<D> | undefined): AnyTurret<D> | undefined {
  const parent = body && parentOf(body);
  return !parent || isTurret(parent) ? parent : turretUnder(parent);
}

/** The corners of the box around a body's shape, in the body's own frame. */
export function extentOf<D extends Dimension>(body: AnyBody<D>): { min: Vec; max: Vec } {
  return (body.shape as { geometry: { min: Vec; max: Vec } }).geometry;
}

/** An object that is replaced whenever one of a turret's options is set. */
export function optionsVersionOf<D extends Dimension>(turret: AnyTurret<D>): object {
  return turret.gun.spec.given;
}
