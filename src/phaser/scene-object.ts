import type Phaser from "phaser";
import type { Vector } from "../2d/index.js";
import { type Affine, compose, IDENTITY, scale, shift } from "./affine.js";

/** Anything in a scene that has a place: a Sprite, Image, Shape, Container, Zone and so on. */
export interface SceneObject extends Phaser.GameObjects.GameObject {
  /** In pixels, within its Container if it has one. */
  x: number;
  /** In pixels, within its Container if it has one. */
  y: number;
  /** In radians, clockwise. */
  rotation: number;
  /** Negative mirrors it about its origin. */
  scaleX: number;
  /** Negative mirrors it about its origin. */
  scaleY: number;
}

/** What only some kinds of object have. */
export interface Pictured extends SceneObject {
  width?: number;
  height?: number;
  displayOriginX?: number;
  displayOriginY?: number;
  flipX?: boolean;
  flipY?: boolean;
  visible?: boolean;
  frame?: { customPivot: boolean };
  texture?: { key: string };
}

/** Names an object so that its author can find it. */
export function describe(object: Pictured): string {
  const name = object.name || object.texture?.key;
  return `the ${object.type}${name ? ` "${name}"` : ""} at (${object.x}, ${object.y})`;
}

export function isSceneObject(value: unknown): value is SceneObject {
  return typeof value === "object" && value !== null && "once" in value && "rotation" in value;
}

export function checkSceneObject(call: string, object: unknown, scene: Phaser.Scene): void {
  if (!isSceneObject(object)) {
    const got = "getChildren" in Object(object) ? "a Group or Layer; add each of its children instead" : String(object);
    throw new TypeError(`${call}: wants a game object such as a Sprite, but got ${got}`);
  }
  if (!object.scene) throw new RangeError(`${call}: ${describe(object)} has been destroyed; make a new one`);
  if (object.scene !== scene) {
    throw new RangeError(`${call}: ${describe(object)} belongs to another scene; use that scene's gunnery`);
  }
}

/** The object and the Containers around it, innermost first. */
export function lineage(object: SceneObject): SceneObject[] {
  return object.parentContainer ? [object, ...lineage(object.parentContainer)] : [object];
}

/** True for an object that a pool has put away, as `killAndHide` and `disableBody(true, true)` do. */
export function isPutAway(object: Pictured): boolean {
  if (!object.active && object.visible === false) return true;
  return object.parentContainer ? isPutAway(object.parentContainer) : false;
}

/** What `flipX` and `flipY` do to the picture: they mirror it within its frame, unless the frame has its own pivot. */
export function flipOf(object: Pictured): Affine {
  const { flipX, flipY } = object;
  if (!flipX && !flipY) return IDENTITY;
  const mirror = scale(flipX ? -1 : 1, flipY ? -1 : 1);
  if (object.frame?.customPivot) return mirror;
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0 } = object;
  return compose(shift(flipX ? width - 2 * displayOriginX : 0, flipY ? height - 2 * displayOriginY : 0), mirror);
}

/**
 * The velocity of the Arcade body that carries the object, in pixels a second of Arcade's time, if it has one.
 * Arcade moves sprites only 60 times a second, so on a faster screen their movement is no guide for lead.
 */
export function arcadeVelocityOf(object: SceneObject): Vector | undefined {
  const { body, parentContainer } = object;
  if (!body || !("blocked" in body) || !body.enable || !("moves" in body) || !body.moves) {
    return parentContainer ? arcadeVelocityOf(parentContainer) : undefined;
  }
  const { velocity, blocked } = body;
  // With no velocity it may still be moved by a tween.
  if (velocity.x === 0 && velocity.y === 0) return undefined;
  // A game sets the velocity anew each frame while the player pushes against a wall.
  const stoppedX = velocity.x < 0 ? blocked.left : blocked.right;
  const stoppedY = velocity.y < 0 ? blocked.up : blocked.down;
  return { x: stoppedX ? 0 : velocity.x, y: stoppedY ? 0 : velocity.y };
}
