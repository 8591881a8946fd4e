import type { Collider } from "../bodies/collider.js";
import type { PastView } from "../bodies/history.js";
import type { Environment } from "../flight/environment.js";
import { MOST_ENDINGS_A_STEP, MOST_SPLASHED_A_STEP } from "../input/limits.js";
import { assign } from "../math/assign.js";
import { ActiveShells } from "./active-shells.js";
import { ContactQueue } from "./contact-queue.js";
import { refuseOverload } from "./overload.js";
import { FRESH, moveClaim, Shell } from "./shell.js";
import { createShellBody, moveShellBody, placeShellBody } from "./shell-body.js";
import { ShellIntegrator } from "./shell-integrator.js";
import { ShellStore } from "./store.js";

/** Adds and removes the bodies that shells carry. */
export interface BodyRegistry {
  addBody(body: Collider): void;
  removeBody(body: Collider): void;
}

/** A world's shells: launches them, and takes them through each span of a step. */
export class ShellSystem {
  readonly store: ShellStore;
  readonly queue: ContactQueue;
  /** The ids of those that were fired as of a past time, and have yet to catch up. */
  late: readonly number[] = [];
  /** The bodies that they carry, oldest first. */
  readonly shellBodies = new Set<Collider>();
  /** The largest `splash` that any shell has had. While it is 0, a step skips the check for too much splash. */
  largestSplash = 0;

  readonly #env: Environment;
  readonly #registry: BodyRegistry;
  readonly #integrator: ShellIntegrator;
  readonly #active: ActiveShells;
  readonly #shell: Shell;
  /** The span's active shells have been selected, and then flown as far as each can go before its turn. */
  #isSelected = false;
  #isUnderWay = false;

  constructor(env: Environment, registry: BodyRegistry) {
    this.#env = env;
    this.#registry = registry;
    this.store = new ShellStore(env.flightModel.air.gravity);
    this.#shell = env.scratch.add(new Shell());
    this.#integrator = env.scratch.add(new ShellIntegrator(env));
    this.#active = new ActiveShells(env, this.store);
    this.queue = new ContactQueue(env, this.store, this.#integrator, (body) => this.#removeShellBody(body));
  }

  /** Launches a shell that has an origin and a velocity: gives it an id and its first parabola, and stores it. */
  launch(shell: Shell): void {
    const { scene } = this.#env;
    const { queue, store } = this;
    const past = scene.pastAt(shell.startedAt);
    shell.id = store.lastId + 1;
    if (past) this.#launchLate(shell, past);
    else this.#integrator.launch(shell, queue);
    store.lastId++;
    moveClaim(FRESH, shell.state);
    if (shell.spec.body) this.#addShellBody(shell);
    if (shell.spec.splash > this.largestSplash) this.largestSplash = shell.spec.splash;
    const slot = store.add(shell);
    if (this.#isUnderWay) queue.fly(slot);
  }

  /** Returns false if no live shell has that id. */
  remove(id: number): boolean {
    const slot = this.store.find(id);
    if (slot !== undefined && this.store.load(slot, this.#shell)) this.queue.remove(slot, this.#shell);
    return slot !== undefined;
  }

  /** Starts a shell on a new parabola from where it is now, after any change to it. */
  redirect(slot: number, change?: (shell: Shell) => void): void {
    const { scene, space } = this.#env;
    const shell = this.#shell;
    if (!this.store.load(slot, shell)) return;
    const { state, spec } = shell;
    if (change || !this.late.includes(shell.id)) shell.restart(scene.start - shell.startedAt, scene.start);
    change?.(shell);
    // A late shell that is changed gives up catching up, and so cannot end in the past.
    if (change) shell.expiresAt = Math.max(shell.expiresAt, scene.start);
    const isNewHoming = shell.spec.given.homing !== spec.given.homing;
    if (isNewHoming) shell.update({ target: undefined });
    // It is no longer on its way to what it was aimed at, unless it finds that by itself.
    if (change && !shell.state.target) shell.dropClaim();
    const { homing } = shell.spec;
    const { target } = shell.state;
    if (homing && (isNewHoming || (target && shell.spec !== spec))) {
      this.#integrator.homing.acquire(shell, this.queue, target ?? homing.target);
    }
    this.#integrator.bend(shell, this.queue);
    moveClaim(state, shell.state);
    if (change && this.late.length > 0) this.late = this.late.filter((id) => id !== shell.id);
    const { shellBody } = state;
    if (shell.spec.given.body !== spec.given.body) {
      if (shellBody) this.#removeShellBody(shellBody);
      this.#addShellBody(shell);
    } else if (shellBody) {
      const { team, owner, turret } = shell.source;
      scene.change(shellBody, () =>
        placeShellBody(scene, space, assign(shellBody, { team, firedBy: owner ?? turret }), shell),
      );
    }
    this.largestSplash = Math.max(this.largestSplash, shell.spec.splash);
    this.store.save(slot, shell);
  }

  /** Changes the gravity or the wind. The shells that feel it go on from where they are. */
  changeAir(feels: (shell: Shell) => boolean, change: () => void): void {
    const slots: number[] = [];
    for (let slot = 0; slot < this.store.length; slot++) {
      if (this.store.load(slot, this.#shell) && feels(this.#shell)) slots.push(slot);
    }
    for (const slot of slots) this.redirect(slot);
    change();
    for (const slot of slots) this.redirect(slot);
  }

  /** Takes note of the scene's clock. */
  openSpan(): void {
    const { scene } = this.#env;
    this.queue.open(scene.present, scene.start, scene.end);
    this.store.keepUp(scene);
    this.#isSelected = this.#isUnderWay = false;
  }

  moveShellBodies(): void {
    for (const body of this.shellBodies) if (this.#loadCarrier(body)) moveShellBody(this.#env.scene, body, this.#shell);
  }

  /** Throws if the step would report more than there is memory for. `isSettled`: nothing changes before `begin`. */
  refuseOverload(isSettled: boolean): void {
    const { store, queue } = this;
    const mayEndTooMany = store.count > MOST_ENDINGS_A_STEP;
    const maySplashTooMany = this.largestSplash > 0 && store.count * this.#env.scene.bodies.size > MOST_SPLASHED_A_STEP;
    if (!mayEndTooMany && !maySplashTooMany) return;
    this.#active.select();
    this.#isSelected = isSettled;
    refuseOverload(this.#env, store, queue, this.#active);
  }

  /** Flies the late shells through the past, a frame at a time. */
  catchUp(): void {
    const { scene } = this.#env;
    const { queue, store, late } = this;
    if (late.length === 0) return;
    queue.isOrdered = true;
    const startOf = (slot: number | undefined): number =>
      slot !== undefined && store.load(slot, this.#shell) ? this.#shell.startedAt : Infinity;
    const earliest = late.reduce((time, id) => Math.min(time, startOf(store.find(id))), Infinity);
    for (const past of scene.history?.viewsFrom(earliest, scene.present) ?? []) {
      const { frame } = past;
      queue.open(past, frame.start, frame.end);
      past.during(() => {
        for (const slot of late.map((id) => store.find(id))) {
          if (slot !== undefined && startOf(slot) < frame.end) queue.fly(slot);
        }
        queue.settle(frame.end);
      });
    }
    this.late = [];
    this.openSpan();
  }

  /** Flies every shell as far into the span as it can go before its turn. */
  begin(hasGuns: boolean): void {
    const { scene, resolveHit } = this.#env;
    const { queue } = this;
    queue.isOrdered = hasGuns || scene.destructibleCount > 0 || this.shellBodies.size > 0 || resolveHit !== undefined;
    for (const body of this.shellBodies) if (body.health <= 0) queue.shotDown.push(body);
    queue.expireShotDown();
    if (!this.#isSelected) this.#active.select();
    this.#isUnderWay = true;
    this.#active.forEach(queue);
  }

  /** Call it once the scene has reached the end of the span. */
  closeSpan(isTick: boolean): void {
    const { scene } = this.#env;
    this.openSpan();
    for (const body of this.shellBodies) {
      if (this.#loadCarrier(body)) this.#place(body, this.#shell);
      if (isTick && body.isEmerging) scene.set(body, { isEmerging: false });
    }
  }

  #launchLate(shell: Shell, past: PastView): void {
    try {
      this.#integrator.launch(shell, this.queue.open(past, past.frame.start, past.frame.end));
      this.late = [...this.late, shell.id];
    } finally {
      this.openSpan();
    }
  }

  #addShellBody(shell: Shell): void {
    const { scene } = this.#env;
    const shellBody = createShellBody(scene, shell);
    shell.update({ shellBody });
    if (!shellBody) return;
    this.shellBodies.add(shellBody);
    shellBody.isEmerging = scene.end > scene.start;
    if (!shellBody.isEmerging) this.#place(shellBody, shell);
  }

  #removeShellBody(body: Collider): void {
    this.shellBodies.delete(body);
    this.#registry.removeBody(body);
  }

  #loadCarrier({ shell: id }: Collider): boolean {
    const slot = this.store.find(id as number);
    return slot !== undefined && this.store.load(slot, this.#shell);
  }

  #place(body: Collider, shell: Shell): void {
    const { scene, space } = this.#env;
    placeShellBody(scene, space, body, shell);
    if (scene.has(body)) scene.updateBroadPhase(body);
    else this.#registry.addBody(body);
  }
}
