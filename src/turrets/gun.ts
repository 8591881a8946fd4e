import { AimSearchState } from "../aiming/aim-search.js";
import type { GunSpec } from "../aiming/gun-spec.js";
import { OPEN } from "../aiming/plan.js";
import type { Collider } from "../bodies/collider.js";
import type { Team, Teams } from "../bodies/teams.js";
import { type Launcher, ShellSource } from "../flight/shell-source.js";
import { TICK_ROUNDING } from "../math/clock.js";
import { GunState } from "./gun-state.js";
import { SearchState } from "./search-state.js";

/**
 * A turret, as the engine sees it.
 * @opaque
 */
export class Gun implements Launcher {
  readonly id: number;
  /** The public `Turret`. */
  handle!: object;
  spec: GunSpec;
  state = new GunState();
  turretFrame: Collider | undefined;
  removed = false;
  /** While a step runs: when its barrel was last turned. */
  turnedAt = 0;
  /** A cache: the row of what last stood in front of its barrel. */
  barrelBlocker = 0;
  #source: ShellSource | undefined;

  constructor(id: number, spec: GunSpec) {
    this.id = id;
    this.spec = spec;
  }

  get team(): Team | undefined {
    return this.spec.team ?? this.spec.mount?.team;
  }

  /** The gun is not stunned, its mount is in play, and its parts are not all dead. */
  get isActive(): boolean {
    const { state, spec, turretFrame } = this;
    const isIntact = turretFrame?.parts.length ? turretFrame.parts.some(isAlive) : !state.isWrecked;
    return state.enabled && (spec.mount?.inPlay ?? true) && isIntact;
  }

  /** On the world's clock: when it is both loaded and wound up. */
  get readyAt(): number {
    const { reloader, woundAt } = this.state;
    return this.spec.windUp > 0 ? Math.max(reloader.loadedAt, woundAt) : reloader.loadedAt;
  }

  /**
   * Whether its search must keep to the promised times, whatever that costs. In a crowd it need not if the gun has a
   * shot already, or stands behind a friend. Most of an army is in one case or the other.
   */
  get isHurried(): boolean {
    const {
      search,
      plan: { verdict, blocker },
    } = this.state;
    const source = this.#source;
    return !search.isCrowd || (verdict !== OPEN && !(blocker && source?.isFriend(blocker) && !source.owns(blocker)));
  }

  isLoaded(now: number): boolean {
    return this.state.reloader.loadedAt <= now + TICK_ROUNDING;
  }

  isReady(now: number): boolean {
    return this.readyAt <= now + TICK_ROUNDING;
  }

  /** Starts, keeps or loses its wind-up. */
  wind(isWinding: boolean, now: number): void {
    const { state } = this;
    state.woundAt = isWinding ? Math.min(state.woundAt, now + this.spec.windUp) : Infinity;
  }

  /** Leaves it with no target, as when it is stunned or removed. */
  standDown(): void {
    const { state } = this;
    if (state.resumesFrom) state.barrel.copy(state.resumesFrom.barrel);
    state.target = state.resumesFrom = undefined;
    state.plan.reset();
    state.reloader.endBurst(this.spec);
    state.status = "idle";
    state.hasNews = true;
    state.isPending = state.clicked = false;
    state.woundAt = state.challengedAt = Infinity;
    state.recentlyDropped = [];
    state.search = new SearchState();
    state.aimSearch = new AimSearchState();
  }

  /** Who fired this gun's shells. They share one object until the team or the mount changes. */
  sourceIn(teams: Teams): ShellSource {
    const { team } = this;
    const { mount } = this.spec;
    if (!this.#source || this.#source.team !== team || this.#source.owner !== mount) {
      this.#source = new ShellSource(teams, team, mount, this);
    }
    return this.#source;
  }
}

function isAlive({ health }: Collider): boolean {
  return health > 0;
}
