import type { Collider, Team } from "../collision/collider.js";
import { Random } from "../math/random.js";
import { Vec } from "../math/vec.js";
import { ShellSpec } from "../shells/shell.js";
import { Plan } from "./plan.js";
import { Lay, Traverse } from "./traverse.js";

/** Why a turret is not firing: the first of these that applies. */
export type TurretStatus = "idle" | "out-of-range" | "out-of-arc" | "blocked" | "turning" | "reloading" | "ready";

export interface Candidate {
  readonly body: Collider;
  readonly score: number;
  distance: number;
}

/** A turret, as the engine sees it. */
export class Gun {
  /** The public `Turret`. */
  handle: object = this;
  mount: Collider | undefined;
  /** The pivot, in the mount's frame. */
  readonly position = new Vec();
  ownTeam: Team | undefined;
  readonly traverse = new Traverse();
  readonly rest = new Lay();
  /** Left out, it is the shell's reach. */
  range: number | undefined;
  minRange = 0;
  tolerance = Math.PI / 90;
  reload = 1;
  barrelLength = 0;
  barrels: readonly number[] = [0];
  burstCount = 1;
  burstInterval = 0;
  shell = new ShellSpec();
  speed = 1;
  /** The game set the shell's lifetime, so it is not stretched to suit a long flight. */
  fixedLifetime = false;
  spread = 0;
  lead = true;
  inheritVelocity = false;
  lob = false;
  priority: ((body: Collider) => number) | undefined;
  random = new Random(0, 0);

  enabled = true;
  removed = false;
  orderedTarget: Collider | undefined;
  orderedPoint: Vec | undefined;
  trigger = false;
  clicked = false;
  /** It is new, or has new orders, so it may have a shot at the very start of the next step. */
  changed = true;

  readonly barrel = new Lay();
  target: Collider | undefined;
  plan = new Plan();
  status: TurretStatus = "idle";
  /** On the world's clock. */
  lastShotAt = -Infinity;
  /** Shots still to come in this burst. */
  burstLeft = 0;
  nextBarrel = 0;
  /** With a `priority`: the enemies in reach during this step, scored before it began. */
  scored: Candidate[] = [];
  /** Targets that it has lately left for better ones, and when it last did. */
  readonly spurned = new Set<Collider>();
  spurnedAt = 0;
  /** The ally that last made it hold fire, which is the likeliest to again. */
  lastEndangered: Collider | undefined;
  /** The surveyor's notes on it. */
  station: object | undefined;

  get team(): Team | undefined {
    return this.ownTeam ?? this.mount?.team;
  }

  /** On the world's clock. */
  get loadedAt(): number {
    return this.lastShotAt + (this.burstLeft > 0 ? this.burstInterval : this.reload);
  }

  /** Of the barrel that fires next, to the right of the pivot. */
  get sideways(): number {
    return this.barrels[this.nextBarrel];
  }

  /** Seconds that a shell lives, if its flight is planned to take `time`. */
  lifetimeFor(time: number): number {
    return this.fixedLifetime ? this.shell.lifetime : Math.max(this.shell.lifetime, 2 * time);
  }
}
