import type { Dimension } from "../../index.js";
import type { GeneratedPart, GeneratedPartSet } from "../binding.js";
import type { AnyBody, AnyWorld } from "../core.js";
import { copyPose, isSamePose, type PoseMath, type ScenePose } from "../poses.js";
import { send } from "./body-mover.js";

/** A generated part's note, which is saved with the world, names its owner's id and its own key. */
const NOTE = /^piece (\d+) (.*)$/;

/** What a generated part has in common with its owner. Its team is the whole's in any case. */
const SHARED = ["data", "layer", "cover", "targetable", "oneWay"] as const;

/** The id of the body that a generated part belongs to, and its key; `undefined` for any other body. */
export function generatedPartOf<D extends Dimension>(body: AnyBody<D>): { ownerId: number; key: string } | undefined {
  const match = body.note === undefined ? null : NOTE.exec(body.note);
  return match ? { ownerId: Number(match[1]), key: match[2] } : undefined;
}

/** Every generated part in a world, by its owner's id and its key. */
export function generatedPartsIn<D extends Dimension>(world: AnyWorld<D>): Map<number, Map<string, AnyBody<D>>> {
  const owners = new Map<number, Map<string, AnyBody<D>>>();
  for (const body of world.bodies) {
    const generated = generatedPartOf(body);
    if (generated) owners.set(generated.ownerId, (owners.get(generated.ownerId) ?? new Map()).set(generated.key, body));
  }
  return owners;
}

/** The parts that the adapter makes for one body. The game holds only that body, so what it sets there reaches them. */
export class GeneratedParts<D extends Dimension> implements GeneratedPartSet<D> {
  readonly keys = new Map<string, { body: AnyBody<D>; pose?: ScenePose<D>; oneWay?: D["vector"] | undefined }>();
  readonly #world: AnyWorld<D>;
  readonly #poses: PoseMath<D>;
  readonly #owner: AnyBody<D>;
  #shared: unknown[] = [];
  /** How generated parts get to a new pose. */
  travel: "moveTo" | "teleport" = "moveTo";

  constructor(world: AnyWorld<D>, poses: PoseMath<D>, owner: AnyBody<D>) {
    this.#world = world;
    this.#poses = poses;
    this.#owner = owner;
  }

  put(key: string, { shape, pose, turret, oneWay }: GeneratedPart<D>): void {
    const parent = turret ?? this.#owner;
    let entry = this.keys.get(key);
    if (!entry || entry.body.removed || entry.body.parent !== parent) {
      this.drop(key);
      entry = { body: this.#world.addBody({ shape, parent, ...copyPose(pose) }), pose };
      entry.body.note = `piece ${this.#owner.id} ${key}`;
      this.keys.set(key, entry);
      this.#share(entry.body, pose, oneWay);
    } else if (!entry.pose || !isSamePose(this.#poses, entry.pose, pose) || entry.oneWay !== oneWay) {
      send(entry.body, pose, this.travel);
      this.#share(entry.body, pose, oneWay);
    }
    if (entry.body.shape !== shape) entry.body.shape = shape;
    Object.assign(entry, { pose, oneWay });
  }

  drop(key: string): boolean {
    this.keys.get(key)?.body.remove();
    return this.keys.delete(key);
  }

  /** Hands on whatever the game has changed in the owner. */
  shareSettings(): void {
    if (this.keys.size === 0) return;
    const settings = SHARED.map((name) => (name === "oneWay" ? JSON.stringify(this.#owner.oneWay) : this.#owner[name]));
    if (settings.every((value, index) => value === this.#shared[index])) return;
    this.#shared = settings;
    for (const { body, pose, oneWay } of this.keys.values()) if (pose && !body.removed) this.#share(body, pose, oneWay);
  }

  /** Takes over the generated parts that a loaded or restored world holds. */
  adopt(bodies: Map<string, AnyBody<D>> | undefined): void {
    this.keys.clear();
    for (const [key, body] of bodies ?? []) this.keys.set(key, { body });
  }

  #share(body: AnyBody<D>, pose: ScenePose<D>, ownWay: D["vector"] | undefined): void {
    for (const name of SHARED) {
      Reflect.set(body, name, name === "oneWay" ? (ownWay ?? this.#wayFor(pose)) : this.#owner[name]);
    }
  }

  /** The owner's `oneWay`, in the frame of a generated part. */
  #wayFor(pose: ScenePose<D>): D["vector"] | boolean {
    const { oneWay } = this.#owner;
    const { origin, toLocal } = this.#poses;
    return typeof oneWay === "object" ? toLocal({ ...pose, position: origin.position }, oneWay) : oneWay;
  }
}
