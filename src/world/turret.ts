import { OPEN, OUT_OF_ARC, Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import type { Team } from "../bodies/teams.js";
import { Parabola } from "../collision/parabola.js";
import { checkFlag, checkNumber, checkOptions, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import type { Dimension } from "../options/dimension.js";
import type { TurretShell } from "../options/shell-options.js";
import {
  type Arc,
  type Burst,
  type Magazine,
  type Priority,
  TURRET_TABLE,
  type TurretOptionsOf,
} from "../options/turret-options.js";
import { BEAM_SPEED } from "../shells/events.js";
import { flightTimeOf } from "../turrets/firing.js";
import type { Gun } from "../turrets/gun.js";
import type { TurretStatus } from "../turrets/gun-state.js";
import type { BodyOf } from "./body.js";
import type { QueryContext } from "./query-context.js";
import { guardReadings } from "./readings.js";
import type { SolutionOf, TraceOf } from "./results.js";
import { changeOptions } from "./turret-changes.js";

/** A gun that turns, finds its shot and fires. Readings are as at the end of the last step. */
export abstract class TurretOf<D extends Dimension, BodyData, ShellData, TurretData = unknown, MoreOptions = object> {
  /** What it fires. It is frozen, so set it whole: `turret.shell = { ...turret.shell, speed: 900 }`. */
  declare shell: Readonly<TurretShell<ShellData, D, BodyOf<D, BodyData>>>;
  /** The body that it stands on, if any. */
  declare mount: BodyOf<D, BodyData> | undefined;
  /** The angles that it may point at, in radians relative to the mount; `undefined` for all round. */
  declare arc: Readonly<Arc> | undefined;
  /** Radians a second, relative to the mount. */
  declare turnRate: number;
  /** The nearest to the pivot that a shell may meet the target. */
  declare minRange: number;
  /** The largest gap between barrel and aim at which it may fire, in radians. */
  declare tolerance: number;
  /** Seconds from one shot, or a burst's last, to the next. A change leaves the reload that is under way as it is. */
  declare reload: number;
  /** From the pivot to the muzzle. */
  declare barrelLength: number;
  /** The largest error each way, in radians. */
  declare spread: number;
  /** Its shots for each reload; `undefined` for one. */
  declare burst: Readonly<Burst> | undefined;
  /** Its size and how long it takes to refill; `undefined` if the gun never runs out. */
  declare magazine: Readonly<Magazine> | undefined;
  /** Seconds for which it must be on a shot, or have its trigger held, before it first fires. */
  declare windUp: number;
  /** Whether it takes shots that arrive by rebounds, or that hurt by splash alone, when it has no direct one. */
  declare indirect: boolean;
  /** Whether it holds fire when its spread or splash could hurt its own side. */
  declare spareAllies: boolean;
  /** How far each barrel is to the right of the pivot. */
  declare barrels: ArrayLike<number>;
  /** Whether it allows for its target's movement, and learns its habits. */
  declare lead: boolean | "learn";
  /** Whether its shells have the mount's velocity added. */
  declare inheritVelocity: boolean;
  /** Whether it takes the high trajectory. */
  declare lob: boolean | "auto";
  /** It tracks, and does not fire. */
  declare holdFire: boolean;
  /** Under `aimAt`, it fires only when the barrel is on the point. */
  declare waitForAim: boolean;
  /** Scores each body that it might pick. */
  declare priority: Priority<BodyOf<D, BodyData>, this> | undefined;
  /** @internal */
  protected readonly queries: QueryContext<D>;
  /** @internal */
  readonly gun: Gun;
  /**
   * Tells an adapter that has disabled it that the game has set `enabled` too.
   * @internal
   */
  declare onEnabledSet: (() => void) | undefined;

  static {
    const hint = (option: string): string => `it is a reading; for the option, use turret.set({ ${option} })`;
    guardReadings(TurretOf.prototype, "turret", { position: hint("position"), target: "use attack" });
    // Every option that has no accessor of its own is a property. The two dimensions each have their own `angle`.
    for (const key of Object.keys(TURRET_TABLE) as (keyof TurretOptionsOf<Dimension, never, never, never>)[]) {
      if (key in TurretOf.prototype || key === "angle") continue;
      // This fails to compile if an option has no `declare` above.
      TurretOf.expose(
        TurretOf.prototype,
        key satisfies keyof typeof TurretOf.prototype,
        ({ spec }) => spec.given[key] ?? spec[key],
      );
    }
  }

  /** @internal */
  constructor(queries: QueryContext<D>, gun: Gun) {
    this.queries = queries;
    this.gun = gun;
  }

  /**
   * Makes an option a property.
   * @internal
   */
  protected static expose(prototype: object, option: string, read: (gun: Gun) => unknown): void {
    Object.defineProperty(prototype, option, {
      get(this: TurretOf<Dimension, unknown, unknown>): unknown {
        return read(this.gun);
      },
      set(this: TurretOf<Dimension, unknown, unknown>, value: unknown): void {
        this.#changeOptions("turret.", { [option]: value });
      },
    });
  }

  /** Counts up from 1, and is never reused. */
  get id(): number {
    return this.gun.id;
  }

  /** Where the barrel points in the world, in radians in (−π, π]. */
  abstract get angle(): number;

  /** Where the barrel points relative to the mount, in radians in (−π, π]. */
  get localAngle(): number {
    return this.gun.state.barrel.angle;
  }

  /** The pivot, in the world. */
  get position(): D["vector"] {
    return this.#vector(this.standing().pivot);
  }

  /** A unit vector along the barrel, in the world. */
  get direction(): D["vector"] {
    return this.#vector(this.standing().direction(this.gun.state.barrel, new Vec()));
  }

  /** The end of the barrel that fires next, in the world. */
  get muzzle(): D["vector"] {
    return this.#vector(this.standing().launch(this.gun.state.barrel, new Parabola()).origin);
  }

  /** The body that it engages; when it can hit no enemy, the nearest one, or one that is coming in range. */
  get target(): BodyOf<D, BodyData> | undefined {
    return this.#handleOf(this.gun.state.target);
  }

  /** What is in the way, while `status` is `"blocked"`. */
  get blockedBy(): BodyOf<D, BodyData> | undefined {
    return this.#handleOf(this.gun.state.plan.blocker);
  }

  /** Where it means the shell to go, lead included, or would if its arc allowed. It is `undefined` with no shot. */
  get aimPoint(): D["vector"] | undefined {
    const { plan, orderedPoint } = this.gun.state;
    const { body, verdict } = plan;
    if (orderedPoint || verdict === OPEN) return this.#vector(orderedPoint ?? plan.point);
    if (verdict !== OUT_OF_ARC || !body?.inPlay) return undefined;
    return this.queries.aim(this.gun, (shooter, { target }) => {
      const { centre, placement, aim, isReachable } = target.see(shooter, body, { isLob: shooter.weapon.lob === true });
      return this.#vector(centre.addScaled(placement.velocity, isReachable ? aim.time : 0));
    });
  }

  /** Seconds that a shell takes to `aimPoint`; `undefined` when it has no shot. */
  get flightTime(): number | undefined {
    return this.gun.state.plan.verdict === OPEN ? flightTimeOf(this.gun.spec, this.gun.state.plan) : undefined;
  }

  /** Why it is not firing. */
  get status(): TurretStatus {
    const { state, isActive, removed } = this.gun;
    return state.reloader.isEmpty && isActive && !removed ? "empty" : state.status;
  }

  /** True once it or its mount has been removed. It then ignores orders, so a dead player's input is harmless. */
  get removed(): boolean {
    return this.gun.removed;
  }

  /** Seconds until it is loaded again. Any `windUp` is not counted. */
  get reloadLeft(): number {
    return Math.max(0, this.gun.state.reloader.loadedAt - this.queries.engine.scene.start);
  }

  set reloadLeft(seconds: number) {
    const { reloader } = this.#change("turret.reloadLeft").state;
    const now = this.queries.engine.scene.start;
    reloader.setLoadedAt(now + checkNumber("turret.reloadLeft", seconds, 0, LARGEST_LENGTH), now);
  }

  /** Shots left in its magazine, or `Infinity` if it has none. Setting 0 starts the refill. */
  get ammo(): number {
    return this.gun.state.reloader.ammo(this.gun.spec, this.queries.engine.scene.start);
  }

  set ammo(ammo: number) {
    const { spec, state } = this.#change("turret.ammo");
    if (spec.magazine) checkWhole("turret.ammo", ammo, 0, spec.magazine.size);
    else if (ammo !== Infinity) refuse("turret.ammo", "Infinity for a turret with no magazine", ammo);
    const wasEmpty = this.ammo === 0;
    state.reloader.setAmmo(spec, ammo, this.queries.engine.scene.start);
    state.isPending ||= wasEmpty && ammo > 0;
  }

  /** The furthest from the pivot that a shell may meet the target. Set `undefined` for the shell's reach. */
  get range(): number {
    return this.standing().range;
  }

  set range(range: number | undefined) {
    this.#changeOptions("turret.", { range });
  }

  /** Its side. Set `undefined` to follow the mount's. */
  get team(): Team | undefined {
    return this.gun.team;
  }

  set team(team: Team | undefined) {
    this.#changeOptions("turret.", { team });
  }

  /** The game's own. */
  get data(): TurretData {
    return this.gun.spec.data as TurretData;
  }

  set data(data: TurretData) {
    this.#changeOptions("turret.", { data });
  }

  /** False stuns it: it neither turns nor fires, but goes on reloading and keeps its orders. Default true. */
  get enabled(): boolean {
    return this.gun.state.enabled;
  }

  set enabled(enabled: boolean) {
    const gun = this.#change("turret.enabled");
    gun.state.enabled = checkFlag("turret.enabled", enabled);
    if (!enabled) gun.standDown();
    this.onEnabledSet?.();
  }

  /** Under `aimAt`, it fires whenever it is loaded and this is true. Default false. */
  get trigger(): boolean {
    return this.gun.state.trigger;
  }

  set trigger(trigger: boolean) {
    const gun = this.#change("turret.trigger");
    const { state } = gun;
    if (checkFlag("turret.trigger", trigger) === state.trigger) return;
    state.trigger = trigger;
    if (!state.orderedPoint) return;
    state.isPending ||= trigger;
    if (gun.spec.windUp > 0 && gun.isActive)
      gun.wind(trigger || state.reloader.burstLeft > 0, this.queries.engine.scene.start);
  }

  /** Changes any options, keeping its reload, aim and target. An option set to `undefined` goes back to its default. */
  set(options: Partial<TurretOptionsOf<D, BodyOf<D, BodyData>, this, ShellData, TurretData> & MoreOptions>): void {
    checkOptions("turret.set", options, this.queries.space.turretOptions.keys);
    this.#changeOptions("turret.set: ", options);
  }

  /**
   * Engages only that body, until it is removed or becomes a friend. If it is a part, its root and the other parts
   * block the shot.
   */
  attack(body: BodyOf<D, BodyData>): void {
    const gun = this.#change("attack");
    const target = this.queries.colliderOf("attack: body", body);
    if (target.assembly === (gun.spec.mount ?? gun.turretFrame)?.assembly) {
      throw new RangeError("attack: body must not be the turret's own mount, or a part of that");
    }
    gun.state.isOrderedAtFriend = this.queries.engine.scene.teams.areFriends(gun.team, target.team);
    this.#order(target, undefined);
  }

  /** For a player's gun: aims at a point, allowing for gravity and drag, and stopping at its limits. See `trigger`. */
  aimAt(point: D["vector"]): void {
    this.#change("aimAt");
    this.#order(undefined, readVector("aimAt: point", point, this.queries.engine.space.dimensions));
  }

  /** A click: fires along the barrel if it is loaded at any time in the next step; under `aimAt`, a whole burst. */
  fireOnce(): void {
    this.#change("fireOnce").state.clicked = true;
  }

  /** Cancels `attack` and `aimAt`, so that it picks its own targets. */
  release(): void {
    this.#change("release");
    this.#order(undefined, undefined);
  }

  /** The shot that it would take at a body, or `null` if it has none: for a lead marker. It changes nothing. */
  solve(body: BodyOf<D, BodyData>): SolutionOf<D> | null {
    const target = this.queries.colliderOf("solve: body", body, true);
    const { spec, state } = this.gun;
    const previous = state.plan.verdict === OPEN ? state.plan : undefined;
    const plan = new Plan();
    return this.queries.aim(this.gun, (shooter, { solver }) => {
      if (!target.inPlay || !solver.plan(shooter, target, plan, { previous })) return null;
      const { origin, velocity } = shooter.launch(plan.aim, new Parabola());
      return {
        aimPoint: this.#vector(plan.point),
        flightTime: flightTimeOf(spec, plan),
        position: this.#vector(origin),
        velocity: this.#vector(velocity.scale(shooter.isBeam ? BEAM_SPEED : 1)),
      };
    });
  }

  /** What a shell would do if it were fired now, along the barrel and with no spread. It changes nothing. */
  trace(): TraceOf<D, BodyOf<D, BodyData>, this, ShellData> {
    const shell = this.queries.aim(this.gun, (shooter, { firing }) => firing.preview(this.gun, shooter));
    return this.queries.trace(shell) as TraceOf<D, BodyOf<D, BodyData>, this, ShellData>;
  }

  /** Takes it out of the world, with the parts on it. Its shells fly on. A second call does nothing. */
  remove(): void {
    this.queries.engine.registry.removeGun(this.#change("turret.remove"));
  }

  /** @internal */
  protected standing(): Shooter {
    return this.queries.standing(this.gun);
  }

  #changeOptions(prefix: string, changes: object): void {
    const gun = this.#change(prefix === "turret." ? prefix + Object.keys(changes)[0] : "turret.set");
    changeOptions(this.queries, gun, prefix, changes);
  }

  #order(target: Collider | undefined, point: Vec | undefined): void {
    const { state } = this.gun;
    if (state.orderedPoint && !point) state.plan.reset();
    if (state.orderedTarget !== target || !state.orderedPoint !== !point) {
      state.hasNews = true;
      state.resumesFrom = undefined;
      state.search.queue = [];
    }
    state.orderedTarget = target;
    state.orderedPoint = point;
  }

  #vector(vec: Vec): D["vector"] {
    return this.queries.engine.space.vector(vec);
  }

  #handleOf(body: Collider | undefined): BodyOf<D, BodyData> | undefined {
    return body?.handle as BodyOf<D, BodyData> | undefined;
  }

  #change(call: string): Gun {
    this.queries.engine.scene.callbacks.checkIdle(call);
    return this.gun;
  }
}
