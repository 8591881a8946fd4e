import type { Collider } from "../bodies/collider.js";
import { subtractHealth } from "../bodies/health.js";
import { BodyList, type BodyView } from "../bodies/view.js";
import type { Environment } from "../flight/environment.js";
import { MOST_ENDINGS_A_STEP, MOST_SPLASHED_A_STEP } from "../input/limits.js";
import { clamp } from "../math/angles.js";
import { instantOf } from "../math/clock.js";
import { Heap } from "../math/heap.js";
import type { HitCause, ShellEvent } from "./events.js";
import type { FlightContext } from "./flight-context.js";
import { FRESH, moveClaim, Shell } from "./shell.js";
import { ENDED, type ShellIntegrator, WAITING } from "./shell-integrator.js";
import type { ShellStore } from "./store.js";

/** A shell that waits its turn, and the body that it will then touch, if any. */
interface WaitingShell {
  readonly slot: number;
  readonly body: Collider | undefined;
  readonly isClear: boolean;
}

/** The `FlightContext` of real shells. It settles their contacts in time order, and those of one instant by id. */
export class ContactQueue implements FlightContext {
  view: BodyView;
  start = 0;
  end = 0;
  readonly isForeseen = false;
  events: ShellEvent[] = [];
  /** How many bodies splash has reached in this step. */
  splashed = 0;
  /** True if shells can affect each other or the guns. Otherwise each shell flies to the end of the span at once. */
  isOrdered = false;
  /** The bodies of shells that have been killed, and that have yet to expire. */
  readonly shotDown: Collider[] = [];
  readonly #env: Environment;
  readonly #store: ShellStore;
  readonly #integrator: ShellIntegrator;
  readonly #removeBody: (body: Collider) => void;
  readonly #waiting = new Heap<WaitingShell>();
  readonly #shell = new Shell();
  readonly #near = new BodyList();
  /** The instant that is being settled, and the one that the last shell to wait is waiting for. */
  #instant = -Infinity;
  #awaited = 0;

  constructor(env: Environment, store: ShellStore, integrator: ShellIntegrator, removeBody: (body: Collider) => void) {
    this.#env = env;
    this.#store = store;
    this.#integrator = integrator;
    this.#removeBody = removeBody;
    this.view = env.scene.present;
    for (const holder of [this.#waiting, this.#shell, this.#near]) env.scratch.add(holder);
  }

  get isFlooded(): boolean {
    return this.events.length >= MOST_ENDINGS_A_STEP || this.splashed > MOST_SPLASHED_A_STEP;
  }

  open(view: BodyView, start: number, end: number): this {
    this.view = view;
    this.start = start;
    this.end = end;
    return this;
  }

  /** Flies a shell as far as it can go before its turn. */
  fly(slot: number, near?: BodyList): void {
    const shell = this.#shell;
    const integrator = this.#integrator;
    if (!this.#store.load(slot, shell)) return;
    const before = shell.state;
    const fate = integrator.fly(shell, this, near);
    if (shell.state !== before) moveClaim(before, shell.state);
    if (fate === ENDED) this.remove(slot, shell);
    else if (integrator.isChanged) this.#store.save(slot, shell);
    if (fate === WAITING)
      this.#waiting.push(this.#awaited, shell.id, { slot, body: integrator.awaited, isClear: integrator.isClear });
  }

  /** Settles all that happens up to a time. */
  settle(time: number): void {
    const waiting = this.#waiting;
    const near = this.#near;
    for (const last = instantOf(time); waiting.key <= last; ) {
      const id = waiting.tie;
      this.#instant = waiting.key;
      const { slot, body, isClear } = waiting.pop();
      if (this.#store.idAt(slot) !== id) continue;
      near.count = 0;
      if (body) near.visit(body);
      this.fly(slot, (body ? body.original.inPlay : isClear) ? near : undefined);
      if (this.view === this.#env.scene.present) this.expireShotDown();
    }
    this.#instant = -Infinity;
  }

  /** Ends the shells whose bodies have been killed. Their splash may kill more. */
  expireShotDown(): void {
    const shell = this.#shell;
    for (let body = this.shotDown.shift(); body; body = this.shotDown.shift()) {
      const slot = this.#store.find(body.shell as number);
      if (slot === undefined || !this.#store.load(slot, shell)) continue;
      this.#integrator.expire(shell, this, clamp(body.diedAt, this.start, this.end), true);
      this.remove(slot, shell);
    }
  }

  /** Takes a shell out, with its claim and its body. */
  remove(slot: number, { state }: Shell): void {
    this.#store.remove(slot);
    // The last shell may have outlived its gun or its target, and no other will take its place in the scratch objects.
    if (this.#store.count === 0) this.#env.scratch.isStale = true;
    moveClaim(state, FRESH);
    if (state.shellBody) this.#removeBody(state.shellBody);
  }

  mustWait({ spec, state }: Shell, time: number, isBend: boolean): boolean {
    const { target, shellBody } = state;
    // A bend depends on other shells only if they can kill its target or its body, or it has to find a target.
    const isSure = target
      ? target.inPlay && this.#env.scene.destructibleCount === 0
      : !shellBody && !spec.homing?.retarget;
    if (isBend && isSure) return false;
    // A shell that can bounce or pierce always waits, because it is stopped once the step `isFlooded` with events.
    if (!this.isOrdered && spec.bounce === 0 && spec.pierce === 0 && !state.victim) return false;
    this.#awaited = instantOf(time);
    return this.#awaited > this.#instant;
  }

  isAlive(body: Collider, time: number): boolean {
    return body.original === body ? body.inPlay : body.wasAliveAt(time);
  }

  hurt({ victim }: Collider, damage: number, time: number, cause: HitCause): boolean {
    if (cause === "splash") this.splashed++;
    const killed = subtractHealth(this.#env.scene, victim, damage, time);
    if (killed && victim.kind === "shellBody") this.shotDown.push(victim);
    return killed;
  }

  report(event: ShellEvent): void {
    this.events.push(event);
  }
}
