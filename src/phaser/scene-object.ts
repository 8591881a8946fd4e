import type Phaser from "phaser";
import type { FlatEngine } from "../adapter/flat/engine.js";
import { isOnDisplayList } from "./display-list.js";

const NONE: readonly never[] = [];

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

/** A scene object, with the fields that only some kinds have. */
export interface PhaserObject extends SceneObject {
  width?: number;
  height?: number;
  displayOriginX?: number;
  displayOriginY?: number;
  originX?: number;
  originY?: number;
  setOrigin?(x: number, y: number): unknown;
  flipX?: boolean;
  flipY?: boolean;
  visible?: boolean;
  frame?: Phaser.Textures.Frame;
  texture?: { key: string };
  /** A Container's children. */
  list?: readonly Phaser.GameObjects.GameObject[];
}

/** Names an object so that its author can find it. */
export function describe(object: PhaserObject): string {
  const name = object.name || object.texture?.key;
  return `the ${object.type}${name ? ` "${name}"` : ""} at (${object.x}, ${object.y})`;
}

function isSceneObject(value: unknown): value is SceneObject {
  return typeof value === "object" && value !== null && "once" in value && "rotation" in value;
}

function checkSceneObject(call: string, object: unknown, scene: Phaser.Scene): void {
  if (!isSceneObject(object)) {
    const got = "getChildren" in Object(object) ? "a Group or Layer; add each of its children instead" : String(object);
    throw new TypeError(`${call}: wants a game object such as a Sprite, but got ${got}`);
  }
  if (!object.scene) throw new RangeError(`${call}: ${describe(object)} has been destroyed; make a new one`);
  if (object.scene !== scene) {
    throw new RangeError(`${call}: ${describe(object)} belongs to another scene; use that scene's gunnery`);
  }
}

/** As `killAndHide` and `disableBody(true, true)` leave an object. One that is only invisible is often a wall. */
export function isHidden(object: PhaserObject): boolean {
  return !object.active && object.visible === false;
}

export function graphOf(scene: Phaser.Scene): FlatEngine<PhaserObject>["graph"] {
  return {
    isNode: isSceneObject,
    check: (call, value) => checkSceneObject(call, value, scene),
    describe,
    // Phaser 3, which has pipelines, draws a tile layer as if it were in no Container.
    parentOf: (object) =>
      "tilemap" in object && "pipeline" in object ? undefined : (object.parentContainer ?? undefined),
    childrenOf: (object) => (object.list as PhaserObject[] | undefined) ?? NONE,
    isHidden,
    onDestroyed: (object, listener) => object.once("destroy", listener),
    // An object that is added to a Container emits no event, so there is no `onAdded`.
    membership: { isInScene: isOnDisplayList },
  };
}
