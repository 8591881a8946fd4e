import { OPEN, Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { Parabola } from "../collision/parabola.js";
import { checkFlag, checkNumber, checkOptions } from "../input/checks.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import { TURRET_OPTIONS } from "../options/turret-options.js";
import type { Arc, Burst, Dimension, Priority, Team, TurretOptionsOf, TurretShell } from "../options/types.js";
import { flightTimeOf } from "../turrets/firing.js";
import type { Gun, TurretStatus } from "../turrets/gun.js";
import type { BodyOf } from "./body.js";
import type { Desk } from "./desk.js";
import { guardReadings } from "./readings.js";
import { refit } from "./refitting.js";
import type { SolutionOf, TraceOf } from "./results.js";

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
  /** Seconds from one shot, or a burst's last, to the next. A change applies to the reload under way. */
  declare reload: number;
  /** From the pivot to the muzzle. */
  declare barrelLength: number;
  /** The largest error each way, in radians. */
  declare spread: number;
  /** Its shots for each reload; `undefined` for one. */
  declare burst: Readonly<Burst> | undefined;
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
  protected readonly desk: Desk<D>;
  /** @internal */
  readonly gun: Gun;

  static {
    const hint = (option: string): string => `it is a reading; for the option, use turret.set({ ${option} })`;
    guardReadings(TurretOf.prototype, "turret", { position: hint("position"), target: "use attack" });
    const given = ["shell", "mount", "arc", "burst"] as const;
    const filled = ["minRange", "tolerance", "reload", "barrelLength", "spread", "barrels", "lead", "lob"] as const;
    for (const key of given) TurretOf.expose(TurretOf.prototype, key, ({ spec }) => spec.options[key]);
    for (const key of [...filled, "inheritVelocity", "holdFire", "waitForAim", "priority"] as const) {
      TurretOf.expose(TurretOf.prototype, key, ({ spec }) => spec[key]);
    }
    TurretOf.expose(TurretOf.prototype, "turnRate", ({ spec }) => spec.traverse.turnRate);
  }

  /** @internal */
  constructor(desk: Desk<D>, gun: Gun) {
    this.desk = desk;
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
        this.#refit("turret.", { [option]: value });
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

  /** Where it means the shell to go, lead included; `undefined` when it has no shot. */
  get aimPoint(): D["vector"] | undefined {
    const { plan, orderedPoint } = this.gun.state;
    const point = orderedPoint ?? (plan.verdict === OPEN ? plan.point : undefined);
    return point && this.#vector(point);
  }

  /** Seconds that a shell takes to `aimPoint`; `undefined` when it has no shot. */
  get flightTime(): number | undefined {
    return this.gun.state.plan.verdict === OPEN ? flightTimeOf(this.gun) : undefined;
  }

  /** Why it is not firing. */
  get status(): TurretStatus {
    return this.gun.state.status;
  }

  /** True once it or its mount has been removed. It then ignores orders, so a dead player's input is harmless. */
  get removed(): boolean {
    return this.gun.removed;
  }

  /** Seconds until it can fire again. */
  get reloadLeft(): number {
    return Math.max(0, this.gun.loadedAt - this.desk.engine.scene.start);
  }

  set reloadLeft(seconds: number) {
    const { spec, state } = this.#change("turret.reloadLeft");
    const loadedAt = this.desk.engine.scene.start + checkNumber("turret.reloadLeft", seconds, 0, LARGEST_LENGTH);
    state.lastShotAt = loadedAt - (state.burstLeft > 0 ? spec.burstInterval : spec.reload);
  }

  /** The furthest from the pivot that a shell may meet the target. Set `undefined` for the shell's reach. */
  get range(): number {
    return this.standing().range;
  }

  set range(range: number | undefined) {
    this.#refit("turret.", { range });
  }

  /** Its side. Set `undefined` to follow the mount's. */
  get team(): Team | undefined {
    return this.gun.team;
  }

  set team(team: Team | undefined) {
    this.#refit("turret.", { team });
  }

  /** The game's own. */
  get data(): TurretData {
    return this.gun.spec.options.data as TurretData;
  }

  set data(data: TurretData) {
    this.#refit("turret.", { data });
  }

  /** False stuns it: it neither turns nor fires, but goes on reloading and keeps its orders. Default true. */
  get enabled(): boolean {
    return this.gun.state.enabled;
  }

  set enabled(enabled: boolean) {
    const { state } = this.#change("turret.enabled");
    state.enabled = checkFlag("turret.enabled", enabled);
    if (!enabled) state.standDown();
  }

  /** Under `aimAt`, it fires whenever it is loaded and this is true. Default false. */
  get trigger(): boolean {
    return this.gun.state.trigger;
  }

  set trigger(trigger: boolean) {
    const { state } = this.#change("turret.trigger");
    if (checkFlag("turret.trigger", trigger) && !state.trigger && state.orderedPoint) state.isPending = true;
    state.trigger = trigger;
  }

  /** Changes any options, keeping its reload, aim and target. An option set to `undefined` goes back to its default. */
  set(options: Partial<TurretOptionsOf<D, BodyOf<D, BodyData>, this, ShellData, TurretData> & MoreOptions>): void {
    checkOptions("turret.set", options, TURRET_OPTIONS[this.desk.engine.space.dimensions]);
    this.#refit("turret.set: ", options);
  }

  /** Engages that body alone, until it is removed. For a part, the rest of its whole is in the way. */
  attack(body: BodyOf<D, BodyData>): void {
    const gun = this.#change("attack");
    const target = this.desk.colliderOf("attack: body", body);
    if (target.whole === (gun.spec.mount ?? gun.house)?.whole) {
      throw new RangeError("attack: body must not be the turret's own mount, or a part of that");
    }
    this.#order(target, undefined);
  }

  /** For a player's gun: aims at a point, allowing for gravity and drag, and stopping at its limits. See `trigger`. */
  aimAt(point: D["vector"]): void {
    this.#change("aimAt");
    this.#order(undefined, readVector("aimAt: point", point, this.desk.engine.space.dimensions, new Vec()));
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
    const target = this.desk.colliderOf("solve: body", body, true);
    const shooter = this.standing();
    const plan = new Plan();
    const previous = this.gun.state.plan.verdict === OPEN ? this.gun.state.plan : undefined;
    if (!target.inPlay || !this.desk.gunner.planFor(shooter, target, plan, { previous })) return null;
    const { origin, velocity } = shooter.launch(plan.aim, new Parabola());
    const flightTime = this.gun.spec.shell.isBeam ? 0 : plan.aim.time;
    return {
      aimPoint: this.#vector(plan.point),
      flightTime,
      position: this.#vector(origin),
      velocity: this.#vector(velocity),
    };
  }

  /** What a shell would do if it were fired now, along the barrel and with no spread. It changes nothing. */
  trace(): TraceOf<D, BodyOf<D, BodyData>, this, ShellData> {
    return this.desk.traceGun(this.gun) as TraceOf<D, BodyOf<D, BodyData>, this, ShellData>;
  }

  /** Takes it out of the world, with the parts on it. Its shells fly on. A second call does nothing. */
  remove(): void {
    this.desk.engine.roster.removeGun(this.#change("turret.remove"));
  }

  /**
   * Undoes `remove`. Its mount must be in the world.
   * @internal
   */
  reinstate(): void {
    const { roster } = this.desk.engine;
    const gun = this.#change("turret.reinstate");
    if (!gun.removed || gun.id > roster.lastGunId || roster.guns.has(gun.id)) return;
    if (gun.spec.mount?.removed) throw new RangeError("turret.reinstate: its mount has been removed");
    roster.reinstate(gun.house, gun);
  }

  /** @internal */
  protected standing(): Shooter {
    return this.desk.stand(this.gun);
  }

  #refit(prefix: string, changes: object): void {
    const gun = this.#change(prefix === "turret." ? prefix + Object.keys(changes)[0] : "turret.set");
    refit(this.desk, gun, prefix, changes);
  }

  #order(target: Collider | undefined, point: Vec | undefined): void {
    const { state } = this.gun;
    if (state.orderedPoint && !point) state.plan.reset();
    state.isAlert ||= state.orderedTarget !== target || !state.orderedPoint !== !point;
    if (state.isAlert) Object.assign(state, { resumesFrom: undefined, tried: [] });
    state.orderedTarget = target;
    state.orderedPoint = point;
  }

  #vector(vec: Vec): D["vector"] {
    return this.desk.engine.space.vector(vec);
  }

  #handleOf(body: Collider | undefined): BodyOf<D, BodyData> | undefined {
    return body?.handle as BodyOf<D, BodyData> | undefined;
  }

  #change(call: string): Gun {
    this.desk.engine.scene.callbacks.checkIdle(call);
    return this.gun;
  }
}
