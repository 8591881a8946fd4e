import type { Collider } from "../collision/collider.js";
import { Flight } from "../collision/flight.js";
import { checkFlag, checkFunction, checkTeam, refuse } from "../input/checks.js";
import { Random } from "../math/random.js";
import { Vec } from "../math/vec.js";
import type { Emplacement } from "../turrets/emplacement.js";
import type { Gun, TurretStatus } from "../turrets/gun.js";
import { OPEN } from "../turrets/plan.js";
import { BodyOf } from "./body.js";
import { type Engine, standDown } from "./engine.js";
import type { Arc, Dimension, Team, TurretOptionsOf, TurretShell } from "./options.js";
import { checkCone, checkInterval, checkRange, checkRate, configure, loadShell } from "./turret-options.js";

/** A gun that turns, finds its shot and fires. Readings are as at the end of the last step. */
export abstract class TurretOf<D extends Dimension, BodyData, ShellData> {
  /** @internal */
  protected readonly engine: Engine<D>;
  /** @internal */
  protected readonly gun: Gun;
  /** The angles that it may point at, in radians relative to the mount; `undefined` for all round. */
  readonly arc: Readonly<Arc> | undefined;
  #shell: Readonly<TurretShell<ShellData>>;

  /** @internal */
  constructor(engine: Engine<D>, gun: Gun, options: TurretOptionsOf<D, BodyOf<D, BodyData>, never, ShellData>) {
    const { mount, position, priority, arc } = options;
    configure(gun, options);
    if (mount !== undefined) gun.mount = BodyOf.colliderOf("addTurret: mount", mount, engine);
    if (position !== undefined) engine.read("addTurret: position", position, gun.position);
    if (priority !== undefined) {
      checkFunction("addTurret: priority", priority);
      gun.priority = (body: Collider): number => {
        const score = priority(body.handle as BodyOf<D, BodyData>, this as never);
        return typeof score === "number" && !Number.isNaN(score)
          ? score
          : refuse("step: the result of priority", "a number", score);
      };
    }
    this.engine = engine;
    this.gun = gun;
    this.arc = arc && Object.freeze({ from: arc.from, to: arc.to });
    this.#shell = Object.freeze({ ...options.shell, speed: gun.speed });
    gun.handle = this;
    gun.barrel.copy(gun.rest);
    gun.random = new Random(engine.seed, engine.gunsAdded++);
    engine.guns.add(gun);
    engine.turrets.add(this);
  }

  /** Where the barrel points in the world, in radians in (−π, π]. */
  abstract get angle(): number;

  /** Where the barrel points relative to the mount, in radians in (−π, π]. */
  get localAngle(): number {
    return this.gun.barrel.angle;
  }

  /** The pivot, in the world. */
  get position(): D["vector"] {
    return this.engine.rules.vector(this.placed().pivot);
  }

  /** A unit vector along the barrel, in the world. */
  get direction(): D["vector"] {
    return this.engine.rules.vector(this.placed().point(this.gun.barrel));
  }

  /** The end of the barrel that fires next, in the world. */
  get muzzle(): D["vector"] {
    return this.engine.rules.vector(this.placed().launch(this.gun.barrel, new Flight()).origin);
  }

  /** From the pivot to the muzzle. */
  get barrelLength(): number {
    return this.gun.barrelLength;
  }

  /** Whether it allows for its target's movement. */
  get lead(): boolean {
    return this.gun.lead;
  }

  /** The body that it stands on, if any. */
  get mount(): BodyOf<D, BodyData> | undefined {
    return this.#handleOf(this.gun.mount);
  }

  /** The body that it engages; when it can hit no enemy, the nearest one. */
  get target(): BodyOf<D, BodyData> | undefined {
    return this.#handleOf(this.gun.target);
  }

  /** What is in the way, while `status` is `"blocked"`. */
  get blockedBy(): BodyOf<D, BodyData> | undefined {
    return this.#handleOf(this.gun.plan.blocker);
  }

  /** Where it means the shell to go, lead included; `undefined` when it has no shot. */
  get aimPoint(): D["vector"] | undefined {
    const { plan, orderedPoint } = this.gun;
    const point = orderedPoint ?? (plan.verdict === OPEN ? plan.point : undefined);
    return point && this.engine.rules.vector(point);
  }

  /** Seconds that a shell takes to `aimPoint`; `undefined` when it has no shot. */
  get flightTime(): number | undefined {
    return this.gun.plan.verdict === OPEN ? this.gun.plan.time : undefined;
  }

  /** Why it is not firing. */
  get status(): TurretStatus {
    return this.gun.status;
  }

  /** Seconds until it can fire again. */
  get reloadLeft(): number {
    return Math.max(0, this.gun.loadedAt - this.engine.scene.start);
  }

  /** True once it or its mount has been removed. It then ignores orders, so a dead player's input is harmless. */
  get removed(): boolean {
    return this.gun.removed;
  }

  /** The furthest from the pivot that a shell may meet the target. Set `undefined` for the shell's reach. */
  get range(): number {
    return this.placed().range;
  }

  set range(range: number | undefined) {
    this.#change("turret.range").range = checkRange("turret.range", range, this.gun);
  }

  /** Seconds from one shot, or a burst's last, to the next. A change applies to the reload under way. */
  get reload(): number {
    return this.gun.reload;
  }

  set reload(reload: number) {
    this.#change("turret.reload").reload = checkInterval("turret.reload", reload);
  }

  /** Radians a second, relative to the mount. */
  get turnRate(): number {
    return this.gun.traverse.turnRate;
  }

  set turnRate(turnRate: number) {
    this.#change("turret.turnRate").traverse.turnRate = checkRate("turret.turnRate", turnRate);
  }

  /** The largest error each way, in radians. */
  get spread(): number {
    return this.gun.spread;
  }

  set spread(spread: number) {
    this.#change("turret.spread").spread = checkCone("turret.spread", spread);
  }

  /** What it fires. It is frozen, so set it whole: `turret.shell = { ...turret.shell, speed: 900 }`. */
  get shell(): Readonly<TurretShell<ShellData>> {
    return this.#shell;
  }

  set shell(shell: TurretShell<ShellData>) {
    loadShell("turret.shell", shell, this.#change("turret.shell"));
    this.#shell = Object.freeze({ ...shell, speed: this.gun.speed });
  }

  /** Its side. Set `undefined` to follow the mount's. */
  get team(): Team | undefined {
    return this.gun.team;
  }

  set team(team: Team | undefined) {
    this.#change("turret.team").ownTeam = checkTeam("turret.team", team);
  }

  /** False stuns it: it neither turns nor fires, but goes on reloading and keeps its orders. Default true. */
  get enabled(): boolean {
    return this.gun.enabled;
  }

  set enabled(enabled: boolean) {
    this.#change("turret.enabled").enabled = checkFlag("turret.enabled", enabled);
    if (!enabled) standDown(this.gun);
  }

  /** Under `aimAt`, it fires whenever it is loaded and this is true. Default false. */
  get trigger(): boolean {
    return this.gun.trigger;
  }

  set trigger(trigger: boolean) {
    this.#change("turret.trigger").trigger = checkFlag("turret.trigger", trigger);
  }

  /** Engages that body alone, until it is removed. */
  attack(body: BodyOf<D, BodyData>): void {
    const gun = this.#change("attack");
    const target = BodyOf.colliderOf("attack: body", body, this.engine);
    if (target === gun.mount) throw new RangeError("attack: body must not be the turret's own mount");
    gun.changed ||= gun.orderedTarget !== target;
    gun.orderedTarget = target;
    gun.orderedPoint = undefined;
  }

  /** For a player's gun: lays on a point, allowing for gravity and stopping at its limits. See `trigger`. */
  aimAt(point: D["vector"]): void {
    const gun = this.#change("aimAt");
    gun.orderedPoint = this.engine.read("aimAt: point", point, gun.orderedPoint ?? new Vec());
    gun.orderedTarget = undefined;
  }

  /** A click: fires along the barrel if it is loaded at any time in the next step; under `aimAt`, a whole burst. */
  fireOnce(): void {
    this.#change("fireOnce").clicked = true;
  }

  /** Cancels `attack` and `aimAt`, so that it picks its own targets. */
  release(): void {
    const gun = this.#change("release");
    gun.changed ||= gun.orderedTarget !== undefined || gun.orderedPoint !== undefined;
    gun.orderedTarget = undefined;
    gun.orderedPoint = undefined;
  }

  /** Takes it out of the world. Its shells fly on. A second call does nothing. */
  remove(): void {
    this.engine.checkIdle("turret.remove");
    this.engine.removeGun(this.gun);
  }

  /** @internal */
  protected placed(): Emplacement {
    return this.engine.emplacement.place(this.gun, 0);
  }

  #handleOf(body: Collider | undefined): BodyOf<D, BodyData> | undefined {
    return body?.handle as BodyOf<D, BodyData> | undefined;
  }

  #change(call: string): Gun {
    this.engine.checkIdle(call);
    return this.gun;
  }
}
