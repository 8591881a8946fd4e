import type { Dimension } from "../../index.js";
import type { GeneratedPart, GeneratedPartSet } from "../binding.js";
import type { AnyBody, AnyWorld } from "../core.js";
import { assignPose, copyPose, isSamePose, type PoseMath, type ScenePose } from "../poses.js";
import { send } from "./body-mover.js";
import { roleOf, setRole } from "./body-role.js";
import { copyData } from "./default-data.js";

interface Entry<D extends Dimension> {
  readonly body: AnyBody<D>;
  /** Unknown for a part that a restored world holds, until it is next put. */
  pose?: ScenePose<D>;
  oneWay?: D["vector"] | undefined;
}

type Settings = Record<"data" | "layer" | "cover" | "targetable" | "oneWay", unknown>;

/** Every generated part in a world, by its owner's id and its key. */
export function generatedPartsIn<D extends Dimension>(world: AnyWorld<D>): Map<number, Map<string, AnyBody<D>>> {
  const owners = new Map<number, Map<string, AnyBody<D>>>();
  for (const body of world.bodies) {
    const role = roleOf(body);
    if (role?.kind === "part") owners.set(role.owner, (owners.get(role.owner) ?? new Map()).set(role.key, body));
  }
  return owners;
}

/** The parts that the adapter makes for one body. The game holds only that body, so its settings are copied to them. */
export class GeneratedParts<D extends Dimension> implements GeneratedPartSet<D> {
  readonly keys = new Map<string, Entry<D>>();
  /** How a part gets to a new pose. */
  travel: "moveTo" | "teleport" = "moveTo";
  readonly #world: AnyWorld<D>;
  readonly #poses: PoseMath<D>;
  readonly #owner: AnyBody<D>;
  /** The owner's settings when they were last copied to all the parts. */
  #shared: Settings | undefined;

  constructor(world: AnyWorld<D>, poses: PoseMath<D>, owner: AnyBody<D>) {
    this.#world = world;
    this.#poses = poses;
    this.#owner = owner;
  }

  put(key: string, { shape, pose, turret, oneWay }: GeneratedPart<D>): void {
    const parent = turret ?? this.#owner;
    const entry = this.keys.get(key);
    if (!entry || entry.body.removed || entry.body.parent !== parent) {
      this.drop(key);
      const added = { body: this.#world.addBody({ shape, parent, ...copyPose(pose) }), pose: copyPose(pose), oneWay };
      setRole(added.body, { kind: "part", owner: this.#owner.id, key });
      this.keys.set(key, added);
      this.#copySettingsTo(added);
      return;
    }
    if (!entry.pose || !isSamePose(this.#poses, entry.pose, pose) || entry.oneWay !== oneWay) {
      const mustCopy = !entry.pose || entry.oneWay !== oneWay || typeof this.#owner.oneWay === "object";
      send(entry.body, pose, this.travel);
      if (entry.pose) assignPose(entry.pose, pose);
      else entry.pose = copyPose(pose);
      entry.oneWay = oneWay;
      if (mustCopy) this.#copySettingsTo(entry);
    }
    if (entry.body.shape !== shape) entry.body.shape = shape;
  }

  drop(key: string): boolean {
    this.keys.get(key)?.body.remove();
    return this.keys.delete(key);
  }

  /** Those that are in the world, by their keys. */
  bodies(): Map<string, AnyBody<D>> {
    return new Map([...this.keys].flatMap(([key, { body }]) => (body.removed ? [] : [[key, body]])));
  }

  /** Copies to the parts whatever the game has changed in the owner. */
  shareSettings(): void {
    const { data, layer, cover, targetable, oneWay: facing } = this.#owner;
    const oneWay = typeof facing === "object" ? JSON.stringify(facing) : facing;
    const last = this.#shared;
    const isSame = last?.layer === layer && last.data === data && last.oneWay === oneWay;
    if (isSame && last.cover === cover && last.targetable === targetable) return;
    this.#shared = { data, layer, cover, targetable, oneWay };
    for (const entry of this.keys.values()) this.#copySettingsTo(entry);
  }

  /** Takes over the generated parts that a loaded or restored world holds. */
  adopt(bodies: Map<string, AnyBody<D>> | undefined): void {
    this.keys.clear();
    for (const [key, body] of bodies ?? []) this.keys.set(key, { body });
    this.#shared = undefined;
  }

  /** A part has its root's team in any case. */
  #copySettingsTo({ body, pose, oneWay }: Entry<D>): void {
    if (body.removed) return;
    const { layer, cover, targetable } = this.#owner;
    // The owner may be a part with a health of its own, which hits on all of its art must take from.
    Object.assign(body, { layer, cover, targetable, hurtsParent: true });
    copyData(this.#owner, body);
    if (pose) body.oneWay = oneWay ?? this.#oneWayAt(pose);
  }

  /** The owner's `oneWay`, in the frame of a part. */
  #oneWayAt({ rotation, mirrored }: ScenePose<D>): D["vector"] | boolean {
    const { oneWay } = this.#owner;
    const { position } = this.#poses.origin;
    return typeof oneWay === "object" ? this.#poses.toLocal({ position, rotation, mirrored }, oneWay) : oneWay;
  }
}
