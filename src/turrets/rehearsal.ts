import type { Search } from "../aiming/aiming.js";
import { Blast } from "../aiming/blast.js";
import type { Battlefield, Proposal } from "../aiming/shooter.js";
import type { Visitor } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import type { View } from "../bodies/view.js";
import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import { Flyer } from "../shells/flyer.js";
import { Shell } from "../shells/shell.js";
import type { Stage } from "../shells/stage.js";
import { prime } from "./priming.js";

/** Parabolas and contacts after which it stops. */
const MOST_TURNS = 4096;

/** Flies a shot that a gun is thinking of to its end, as the real one would fly, to see whether it hurts an ally. */
export class Rehearsal implements Stage, View {
  readonly view: View = this;
  readonly isFlooded = false;
  start = 0;
  end = 0;
  readonly #flyer: Flyer;
  readonly #shell = new Shell();
  #shot!: Proposal;
  #casualty: Collider | undefined;
  #turns = 0;

  /** The search must be its own, as another may be waiting for its answer. */
  constructor(field: Battlefield, search: Search) {
    this.#flyer = new Flyer(field, { resolveHit: undefined }, new Blast(field, search));
  }

  casualtyOf(shot: Proposal): Collider | undefined {
    const shell = prime(this.#shell, shot, shot.shooter.weapon.lifetimeFor(shot.arrival));
    this.#shot = shot;
    this.#casualty = undefined;
    this.#turns = 0;
    this.start = shell.launchedAt;
    this.end = shell.expiresAt;
    this.#flyer.relaunch(shell, this);
    this.#flyer.fly(shell, this);
    return this.#casualty;
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    this.#shot.view.search(probe, kinds, visitor);
  }

  /** The target moves as the gun that aims at it supposes. */
  place(body: Collider, out: Placement): Placement {
    const shot = this.#shot;
    shot.view.place(body, out);
    if (body === shot.body) out.velocity.copy(shot.velocity);
    return out;
  }

  /** It stops at a ricochet, which the least error in a forecast would send elsewhere. */
  mustWait({ progress }: Shell): boolean {
    return this.#casualty !== undefined || progress.bounces > 0 || ++this.#turns > MOST_TURNS;
  }

  isAlive(): boolean {
    return true;
  }

  hurt(victim: Collider): boolean {
    const { body, shooter } = this.#shot;
    const isAlly = victim.shell === 0 && victim.root !== body.root && shooter.source.isFriend(victim);
    if (isAlly) this.#casualty ??= victim;
    return false;
  }

  report(): void {}
}
