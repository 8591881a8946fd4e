import type { GunSpec } from "../aiming/gun-spec.js";
import { byId, byKindAndId, type Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import type { Scratch } from "../bodies/scratch.js";
import { DEEPEST_PART } from "../input/limits.js";
import { assign } from "../math/assign.js";
import type { Gun } from "../turrets/gun.js";
import { turretFrameAngle, turretFramePose } from "../turrets/mounting.js";
import type { DimensionRules } from "./rules.js";

/** Makes the public objects for the engine's own. */
export interface Handles {
  body(body: Collider): object;
  turret(gun: Gun): object;
}

/** Which bodies and guns are in a world, and which ride on which. */
export class Registry {
  readonly guns = new Map<number, Gun>();
  lastGunId = 0;
  /** Counts the changes to `bodies` and `turrets`. */
  revision = 0;

  readonly #scene: Scene;
  readonly #space: DimensionRules;
  readonly #handles: Handles;
  readonly #scratch: Scratch;
  readonly #mounted = new Map<Collider, Set<Gun>>();
  readonly #bodies = new Set<object>();
  readonly #turrets = new Set<object>();
  #list: Gun[] | undefined;
  /** A removed body or gun has been reinstated, so the lists must be sorted before they are read. */
  #isShuffled = false;

  constructor(scene: Scene, space: DimensionRules, handles: Handles, scratch: Scratch) {
    this.#scratch = scratch;
    this.#scene = scene;
    this.#space = space;
    this.#handles = handles;
  }

  /** The public objects, oldest first. */
  get bodies(): ReadonlySet<object> {
    this.#tidy();
    return this.#bodies;
  }

  get turrets(): ReadonlySet<object> {
    this.#tidy();
    return this.#turrets;
  }

  /** The guns, by id. */
  get list(): readonly Gun[] {
    this.#tidy();
    this.#list ??= [...this.guns.values()];
    return this.#list;
  }

  /** Gives a body its public object, if it has none. */
  withHandle(body: Collider): Collider {
    body.handle ??= this.#handles.body(body);
    return body;
  }

  withGunHandle(gun: Gun): Gun {
    gun.handle ??= this.#handles.turret(gun);
    return gun;
  }

  addBody(body: Collider): void {
    this.#scene.add(this.withHandle(body));
    if (body.kind !== "turretFrame") this.#bodies.add(body.handle);
    this.revision++;
  }

  /** Its parts and its guns go with it. */
  removeBody(body: Collider): void {
    if (body.removed) return;
    for (const gun of this.#mounted.get(body) ?? []) this.removeGun(gun);
    for (const part of body.parts) this.removeBody(part);
    const carrier = body.parent?.kind === "turretFrame" ? this.guns.get(body.parent.id) : undefined;
    if (carrier) carrier.state.isWrecked = body.health <= 0;
    // A shell that ends in the span that it was fired in never put its body in the world.
    if (!this.#scene.has(body)) this.#scene.register(body, 1);
    this.#scene.remove(body);
    this.#bodies.delete(body.handle);
    this.revision++;
    this.#scratch.isStale = true;
  }

  addGun(gun: Gun): void {
    this.withGunHandle(gun).removed = false;
    this.guns.set(gun.id, gun);
    this.#turrets.add(gun.handle);
    this.revision++;
    this.#mount(gun, true);
    this.#list = undefined;
  }

  removeGun(gun: Gun): void {
    if (gun.removed) return;
    gun.removed = true;
    gun.standDown();
    this.#scratch.isStale = true;
    if (gun.turretFrame) this.removeBody(gun.turretFrame);
    this.guns.delete(gun.id);
    this.#turrets.delete(gun.handle);
    this.revision++;
    this.#mount(gun, false);
    this.#list = undefined;
  }

  /** Gives a gun other options. If they move the gun, its `turretFrame` and parts move with it. */
  changeOptions(gun: Gun, spec: GunSpec): void {
    const { turretFrame, spec: old } = gun;
    const moves = spec.mount !== old.mount || !spec.position.equals(old.position) || !isSameUp(spec, old);
    if (turretFrame && spec.mount) checkDepth("turret.set: mount", spec.mount, turretFrame);
    this.#mount(gun, false);
    gun.spec = spec;
    this.#mount(gun, !gun.removed);
    for (const part of turretFrame && !gun.removed && !spec.mount && spec.team !== old.team ? turretFrame.parts : []) {
      this.#scene.set(part, { team: spec.team });
    }
    if (!turretFrame || !moves || gun.removed) return;
    const angle = turretFrameAngle(turretFrame);
    this.#scene.history?.remember(turretFrame);
    if (turretFrame.parent) turretFrame.parent.parts = turretFrame.parent.parts.filter((part) => part !== turretFrame);
    if (spec.mount) spec.mount.parts = [...spec.mount.parts, turretFrame].sort(byKindAndId);
    turretFrame.parent = spec.mount;
    this.#scene.teleport(turretFrame, turretFramePose(gun, angle, this.#space));
    this.#scene.activate(turretFrame);
  }

  /** The frame that a gun's parts ride on. It is made for the first, and is not yet in the world. */
  buildTurretFrame(gun: Gun, angle = gun.state.barrel.angle): Collider {
    const { mount } = gun.spec;
    const turretFrame = this.#scene.create(this.#space.makeShape({ kind: "nothing" }), gun.id);
    assign(turretFrame, { kind: "turretFrame", handle: gun.handle, parent: mount });
    this.#scene.writePose(turretFrame, turretFrame.ownPose, turretFramePose(gun, angle, this.#space));
    gun.turretFrame = turretFrame;
    return turretFrame;
  }

  /** Puts back a body or a gun that was removed. Its parts stay out. */
  reinstate(body: Collider | undefined, gun?: Gun): void {
    if (body) this.addBody(assign(body, { parts: [] }));
    if (gun) this.addGun(gun);
    this.#isShuffled = true;
  }

  /** Lists afresh the bodies that the scene has, and the given guns. */
  relist(guns: readonly Gun[]): void {
    const bodies = [...this.#scene.bodies.values()].sort(byId);
    for (const list of [this.#bodies, this.#turrets, this.guns, this.#mounted]) list.clear();
    for (const { handle } of bodies) this.#bodies.add(handle);
    for (const gun of [...guns].sort(byId)) this.addGun(gun);
    this.#list = undefined;
    this.#isShuffled = false;
    this.revision++;
  }

  #tidy(): void {
    if (this.#isShuffled) this.relist([...this.guns.values()]);
  }

  #mount(gun: Gun, isOn: boolean): void {
    const { mount } = gun.spec;
    if (!mount) return;
    const guns = this.#mounted.get(mount) ?? new Set();
    if (isOn) this.#mounted.set(mount, guns.add(gun));
    else if (guns.delete(gun) && guns.size === 0) this.#mounted.delete(mount);
  }
}

/** Refuses a parent that is too far down a chain of parts, or that rides on the part itself. */
export function checkDepth(name: string, parent: Collider | undefined, part?: Collider): void {
  const heightOf = ({ parts }: Collider): number => 1 + parts.reduce((most, one) => Math.max(most, heightOf(one)), 0);
  let depth = part ? heightOf(part) : 1;
  for (let above = parent; above; above = above.parent) {
    if (above === part) throw new RangeError(`${name} must not ride on the turret itself`);
    if (++depth > DEEPEST_PART) throw new RangeError(`${name} must make a chain of at most ${DEEPEST_PART} parts`);
  }
}

function isSameUp({ frame: a }: GunSpec, { frame: b }: GunSpec): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;
}
