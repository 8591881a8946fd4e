import type { Miss } from "../aiming/misses.js";
import { Plan } from "../aiming/plan.js";
import { Aim } from "../aiming/traverse.js";
import { Weapon } from "../aiming/weapon.js";
import type { Collider } from "../bodies/collider.js";
import type { Team, Teams } from "../bodies/teams.js";
import { type Launcher, Source } from "../flight/source.js";
import { TICK_ROUNDING } from "../math/clock.js";
import { Quat } from "../math/quat.js";
import { Vec } from "../math/vec.js";

export const STATUSES: readonly TurretStatus[] = [
  "idle",
  "unhittable",
  "out-of-range",
  "out-of-arc",
  "blocked",
  "turning",
  "reloading",
  "waiting",
  "ready",
];

/** Why a turret is not firing: the first of these that applies. */
export type TurretStatus =
  "idle" | "unhittable" | "out-of-range" | "out-of-arc" | "blocked" | "turning" | "reloading" | "waiting" | "ready";

/** What a gun is: its options, checked and with their defaults filled in. A change of options makes a new one. */
export class GunSpec extends Weapon {
  /** As the game gave them. */
  options: Readonly<Record<string, unknown>> = {};
  mount: Collider | undefined;
  /** The pivot, and the frame that it aims in, in the mount's frame. */
  readonly position = new Vec();
  readonly frame = new Quat();
  team: Team | undefined;
  readonly rest = new Aim();
  tolerance = Math.PI / 90;
  reload = 1;
  barrels: readonly number[] = Object.freeze([0]);
  burstCount = 1;
  burstInterval = 0;
  inheritVelocity = false;
  holdFire = false;
  waitForAim = false;
  priority: ((body: never, turret: never) => unknown) | undefined;
  shellData: unknown;
  /** What its shells home on, if not its own target. */
  homingTarget: Collider | undefined;
}

/** What a gun remembers. It is plain data, and all of it is saved. Lists and vectors are replaced, never edited. */
export class GunState {
  enabled = true;
  trigger = false;
  clicked = false;
  orderedTarget: Collider | undefined;
  orderedPoint: Vec | undefined;
  /** It is new, or has new orders or options, so it looks as the next step starts. */
  isAlert = true;
  /** It was about to fire when it last looked. */
  isPending = false;
  /** It has many enemies in reach, so it looks round only in its turn, and has been waiting to. */
  isCrowded = false;
  needsSearch = false;
  /** The enemies that a search which it has not finished found no shot at. */
  tried: readonly Collider[] = [];

  barrel = new Aim();
  /** If a step ended between ticks, `barrel` is only for show, and the gun goes on from this. */
  resumesFrom: { readonly barrel: Aim; readonly time: number } | undefined;
  target: Collider | undefined;
  plan = new Plan();
  status: TurretStatus = "idle";
  /** On the world's clock: when it last fired, and when it may go back to rest. */
  lastShotAt = -Infinity;
  restsAt = -Infinity;
  /** Shots still to come in this burst. */
  burstLeft = 0;
  nextBarrel = 0;
  /** The state of its stream of spread. */
  random = 0;
  /** Targets that it has lately left for better ones, and when it last did. */
  spurned: readonly Collider[] = [];
  spurnedAt = 0;
  misses: readonly Miss[] = [];

  forgetRemoved(): void {
    if (this.spurned.length > 0) this.spurned = this.spurned.filter((body) => !body.removed);
    if (this.misses.length === 0) return;
    this.misses = this.misses.filter(({ body, blockers }) => ![body, ...blockers].some(({ removed }) => removed));
  }

  /** Leaves it with no target, as when it is stunned or removed. */
  standDown(): void {
    if (this.resumesFrom) this.barrel.copy(this.resumesFrom.barrel);
    this.target = this.resumesFrom = undefined;
    this.plan.reset();
    this.status = "idle";
    this.burstLeft = 0;
    this.isAlert = true;
    this.isPending = this.needsSearch = this.clicked = false;
    this.spurned = this.tried = this.misses = [];
  }
}

/** A turret, as the engine sees it. */
export class Gun implements Launcher {
  readonly id: number;
  /** The public `Turret`. */
  handle!: object;
  spec: GunSpec;
  readonly state = new GunState();
  house: Collider | undefined;
  removed = false;
  /** While a step runs: when its barrel was last turned, and the scores that `priority` gave as the step began. */
  turnedAt = 0;
  scores: Map<Collider, number> | undefined;
  #source: Source | undefined;

  constructor(id: number, spec: GunSpec) {
    this.id = id;
    this.spec = spec;
  }

  get team(): Team | undefined {
    return this.spec.team ?? this.spec.mount?.team;
  }

  /** It is not stunned, and what it stands on is in play. */
  get isActive(): boolean {
    return this.state.enabled && (this.spec.mount?.inPlay ?? true);
  }

  /** On the world's clock. */
  get loadedAt(): number {
    const { spec, state } = this;
    return state.lastShotAt + (state.burstLeft > 0 ? spec.burstInterval : spec.reload);
  }

  isLoaded(now: number): boolean {
    return this.loadedAt <= now + TICK_ROUNDING;
  }

  /** What its shells know of it. They share one for as long as nothing in it changes. */
  sourceIn(teams: Teams): Source {
    const { team } = this;
    const { mount } = this.spec;
    if (!this.#source || this.#source.team !== team || this.#source.owner !== mount) {
      this.#source = new Source(teams, team, mount, this);
    }
    return this.#source;
  }
}
