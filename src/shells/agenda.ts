import type { Battlefield } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { claim, hurt } from "../bodies/health.js";
import { Found, type View } from "../bodies/view.js";
import { MOST_ENDINGS_A_STEP } from "../input/limits.js";
import { instantOf } from "../math/clock.js";
import { Heap } from "../math/heap.js";
import type { ShellEvent } from "./events.js";
import { ENDED, type Flyer, WAITING } from "./flyer.js";
import { Shell } from "./shell.js";
import type { Stage } from "./stage.js";
import type { ShellStore } from "./store.js";

/** A shell that waits its turn, and the body that it will then touch, if any. */
interface Turn {
  readonly slot: number;
  readonly body: Collider | undefined;
  readonly isClear: boolean;
}

/** The stage of real shells. It settles what they do in time order, and what they do at one instant in order of id. */
export class Agenda implements Stage {
  view: View;
  start = 0;
  end = 0;
  events: ShellEvent[] = [];
  /** Shells can affect each other or the guns. If not, each is taken to the end of the span at once. */
  isOrdered = false;
  /** The bodies of shells that have been killed, and that have yet to expire. */
  readonly shotDown: Collider[] = [];
  readonly #field: Battlefield;
  readonly #store: ShellStore;
  readonly #flyer: Flyer;
  readonly #removeBody: (body: Collider) => void;
  readonly #turns = new Heap<Turn>();
  readonly #shell = new Shell();
  readonly #near = new Found();
  /** The instant that is being settled, and the one that the last shell to wait is waiting for. */
  #instant = -Infinity;
  #awaited = 0;

  constructor(field: Battlefield, store: ShellStore, flyer: Flyer, removeBody: (body: Collider) => void) {
    this.#field = field;
    this.#store = store;
    this.#flyer = flyer;
    this.#removeBody = removeBody;
    this.view = field.scene.present;
  }

  get isFlooded(): boolean {
    return this.events.length >= MOST_ENDINGS_A_STEP;
  }

  open(view: View, start: number, end: number): this {
    this.view = view;
    this.start = start;
    this.end = end;
    return this;
  }

  /** Flies a shell as far as it can go before its turn. */
  fly(slot: number, near?: Found): void {
    const shell = this.#shell;
    const flyer = this.#flyer;
    if (!this.#store.load(slot, shell)) return;
    const { victim } = shell.progress;
    const fate = flyer.fly(shell, this, near);
    if (victim && !shell.progress.victim) claim(victim, shell.spec.damage, -1);
    if (fate === ENDED) this.remove(slot, shell);
    else if (flyer.isChanged) this.#store.save(slot, shell);
    if (fate === WAITING)
      this.#turns.push(this.#awaited, shell.id, { slot, body: flyer.awaited, isClear: flyer.isClear });
  }

  /** Settles all that happens up to a time. */
  settle(time: number): void {
    const turns = this.#turns;
    const near = this.#near;
    for (const last = instantOf(time); turns.key <= last; ) {
      const id = turns.tie;
      this.#instant = turns.key;
      const { slot, body, isClear } = turns.pop();
      if (this.#store.idAt(slot) !== id) continue;
      near.count = 0;
      if (body) near.visit(body);
      this.fly(slot, (body ? body.self.inPlay : isClear) ? near : undefined);
      if (this.view === this.#field.scene.present) this.expireShotDown();
    }
    this.#instant = -Infinity;
  }

  /** Ends the shells whose bodies have been killed. Their splash may kill more. */
  expireShotDown(): void {
    const shell = this.#shell;
    for (let body = this.shotDown.shift(); body; body = this.shotDown.shift()) {
      const slot = this.#store.find(body.shell);
      if (slot === undefined || !this.#store.load(slot, shell)) continue;
      this.#flyer.expire(shell, this, Math.max(this.start, body.diedAt), true);
      this.remove(slot, shell);
    }
  }

  /** Takes a shell out, with its claim and its body. */
  remove(slot: number, { progress, spec }: Shell): void {
    this.#store.remove(slot);
    if (progress.victim) claim(progress.victim, spec.damage, -1);
    if (progress.cargo) this.#removeBody(progress.cargo);
  }

  mustWait({ spec, progress }: Shell, time: number, isBend: boolean): boolean {
    const { target, cargo } = progress;
    if (isBend && (target ? target.inPlay && this.#field.scene.mortals === 0 : !cargo)) return false;
    // Whether a shell goes on after a contact depends on how many events there have been.
    if (!this.isOrdered && spec.bounce === 0 && spec.pierce === 0 && !progress.victim) return false;
    this.#awaited = instantOf(time);
    return this.#awaited > this.#instant;
  }

  isAlive(body: Collider, time: number): boolean {
    return body.self === body ? body.inPlay : body.wasAliveAt(time);
  }

  hurt(victim: Collider, damage: number, time: number): boolean {
    const killed = hurt(this.#field.scene, victim, damage, time);
    if (killed && victim.shell > 0) this.shotDown.push(victim);
    return killed;
  }

  report(event: ShellEvent): void {
    this.events.push(event);
  }
}
