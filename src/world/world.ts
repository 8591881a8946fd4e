import { History } from "../bodies/history.js";
import type { Team } from "../bodies/teams.js";
import { Engine } from "../engine/engine.js";
import { withoutMissing } from "../engine/missing-functions.js";
import type { DimensionRules } from "../engine/rules.js";
import {
  checkFlag,
  checkFunction,
  checkGivenTeam,
  checkNumber,
  checkOptions,
  orDefault,
  refuse,
} from "../input/checks.js";
import { LONGEST_HISTORY, LONGEST_STEP, MOST_SHELLS } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import type { Dimension } from "../options/dimension.js";
import type {
  BlastOptionsOf,
  BodyOptionsOf,
  CastOptionsOf,
  FireOptionsOf,
  SaveOptions,
  WorldOptionsOf,
} from "../options/types.js";
import { loadWorld, saveWorld } from "../saving/world-format.js";
import { Shell } from "../shells/shell.js";
import type { Gun } from "../turrets/gun.js";
import { addBody } from "./adding.js";
import { BodyOf } from "./body.js";
import { blast, cast, overlap } from "./queries.js";
import { QueryContext } from "./query-context.js";
import { guardReadings } from "./readings.js";
import type {
  BlastHitOf,
  CastHitOf,
  HitQueryOf,
  HitResolver,
  OverlapOf,
  SavedWorld,
  TraceOf,
  WorldEventOf,
} from "./results.js";
import { ShellReader } from "./shell-reader.js";
import { ShellsOf } from "./shells.js";
import { type Snapshot, WorldSnapshot } from "./world-snapshot.js";

/** Bodies, turrets and shells, on one clock. */
export abstract class WorldOf<D extends Dimension, BodyData, ShellData, Turret> {
  /** @internal */
  readonly queries: QueryContext<D>;
  readonly #engine: Engine<D>;
  readonly #shells: ShellsOf<D, ShellData, BodyOf<D, BodyData>>;
  readonly #reader: ShellReader;
  readonly #shell = new Shell();
  /**
   * An adapter's test for a body whose `data` is its object, which a save leaves out.
   * @internal
   */
  isDefaultData?(body: BodyOf<D, BodyData>): boolean;

  static {
    guardReadings(WorldOf.prototype, "world");
  }

  /** @internal */
  constructor(
    rules: DimensionRules<D>,
    makeTurret: (queries: QueryContext<D>, gun: Gun) => object,
    options: WorldOptionsOf<D>,
  ) {
    checkOptions("World", options, ["gravity", "wind", "seed", "history"]);
    const engine: Engine<D> = new Engine(rules, {
      body: (collider) => new BodyOf(engine, collider),
      turret: (gun) => makeTurret(this.queries, gun),
    });
    for (const key of ["gravity", "wind"] as const) {
      if (options[key] !== undefined)
        readVector(`World: ${key}`, options[key], rules.dimensions, engine.flightModel.air[key]);
    }
    engine.seed = checkNumber("World: seed", orDefault(options.seed, 0));
    const history = checkNumber("World: history", orDefault(options.history, 0), 0, LONGEST_HISTORY);
    if (history > 0) engine.scene.history = new History(history);
    this.#engine = engine;
    this.queries = new QueryContext(engine);
    this.#shells = new ShellsOf(this.queries);
    this.#reader = engine.scratch.add(new ShellReader("fire", this.queries));
    engine.scratch.add(this.#shell);
  }

  /** Seconds simulated so far. */
  get time(): number {
    return this.#engine.scene.start;
  }

  /** What the guns' spread is drawn from. */
  get seed(): number {
    return this.#engine.seed;
  }

  /** Seconds for which it keeps where bodies have been. */
  get history(): number {
    return this.#engine.scene.history?.seconds ?? 0;
  }

  /** The bodies in the world, oldest first. */
  get bodies(): ReadonlySet<BodyOf<D, BodyData>> {
    return this.#engine.registry.bodies as ReadonlySet<BodyOf<D, BodyData>>;
  }

  /** The turrets in the world, oldest first. */
  get turrets(): ReadonlySet<Turret> {
    return this.#engine.registry.turrets as ReadonlySet<Turret>;
  }

  /**
   * It changes whenever `bodies` or `turrets` does.
   * @internal
   */
  get revision(): number {
    return this.#engine.registry.revision;
  }

  /** The shells in flight. */
  get shells(): ShellsOf<D, ShellData, BodyOf<D, BodyData>> {
    return this.#shells;
  }

  /** Units a second squared. After a change, the shells in flight go on from where they are. */
  get gravity(): D["vector"] {
    return this.#engine.space.vector(this.#engine.flightModel.air.gravity);
  }

  set gravity(gravity: D["vector"]) {
    this.#changeAir("gravity", gravity, ({ spec }) => spec.gravityScale !== 0);
  }

  /** The velocity of the air, which shells with `drag` feel. */
  get wind(): D["vector"] {
    return this.#engine.space.vector(this.#engine.flightModel.air.wind);
  }

  set wind(wind: D["vector"]) {
    this.#changeAir("wind", wind, ({ spec }) => spec.drag > 0);
  }

  /**
   * The game's rules on damage. It is given each contact in time order, and each body that splash reaches, and may change
   * the outcome and the damage. Guns ask it too, with `foreseen: true`. It may read the world but not change it.
   */
  get resolveHit(): HitResolver<HitQueryOf<D, BodyOf<D, BodyData>, Turret, ShellData>> | undefined {
    return this.#engine.resolveHit as this["resolveHit"];
  }

  set resolveHit(resolve) {
    this.#checkIdle("world.resolveHit");
    this.#engine.resolveHit = resolve === undefined ? undefined : checkFunction("world.resolveHit", resolve);
    this.#engine.missingFunctions = withoutMissing(this.#engine.missingFunctions, "world");
  }

  /** The body with that id, if it is in the world. */
  body(id: number): BodyOf<D, BodyData> | undefined {
    const body = this.#engine.scene.bodies.get(checkNumber("world.body: id", id));
    return body?.handle as BodyOf<D, BodyData> | undefined;
  }

  /** The turret with that id, if it is in the world. */
  turret(id: number): Turret | undefined {
    return this.#engine.registry.guns.get(checkNumber("world.turret: id", id))?.handle as Turret | undefined;
  }

  /** Simulates exactly so many seconds, up to 600, and returns what happened, in time order. */
  step(seconds: number): WorldEventOf<D, BodyOf<D, BodyData>, Turret, ShellData>[] {
    this.#checkAtRest("step");
    // This fails to compile if the engine has a type of event that the public union lacks.
    const events: Pick<WorldEventOf<D, never, never, never>, "type">[] = this.#engine.step(
      checkNumber("step: seconds", seconds, 0, LONGEST_STEP),
    );
    return events as WorldEventOf<D, BodyOf<D, BodyData>, Turret, ShellData>[];
  }

  /** Adds something that shells can hit. */
  addBody(options: BodyOptionsOf<D, BodyData, BodyOf<D, BodyData>>): BodyOf<D, BodyData> {
    return addBody(this.queries, options) as BodyOf<D, BodyData>;
  }

  /** Has two teams treat each other as their own, or no longer. */
  setAllied(a: Team, b: Team, allied = true): void {
    const { scene } = this.#engine;
    this.#checkIdle("setAllied");
    if (this.#areAllied("setAllied", a, b) === checkFlag("setAllied: allied", allied)) return;
    if (a === b) refuse("setAllied: b", "another team than a", b, RangeError);
    scene.teams.setAllied(a, b, allied);
    for (const { team, state } of this.#engine.registry.list) state.hasNews ||= team === a || team === b;
  }

  /** Whether two teams treat each other as their own. */
  isAllied(a: Team, b: Team): boolean {
    return this.#areAllied("isAllied", a, b);
  }

  /** Launches a shell, and returns its id. Ids count up from 1 and are never reused. */
  fire(options: FireOptionsOf<D, BodyOf<D, BodyData>, ShellData>): number {
    const { shellSystem } = this.#engine;
    this.#checkIdle("fire");
    const shell = this.#reader.read(options, this.#shell);
    if (shellSystem.store.count >= MOST_SHELLS)
      throw new RangeError(`fire: a world holds at most ${MOST_SHELLS} live shells`);
    shellSystem.launch(shell);
    return shell.id;
  }

  /** What such a shell would do, if every body moves as guns forecast. It changes nothing. */
  trace(
    options: Omit<FireOptionsOf<D, BodyOf<D, BodyData>, ShellData>, "time">,
  ): TraceOf<D, BodyOf<D, BodyData>, Turret, ShellData> {
    const shell = new ShellReader("trace", this.queries).read(options, new Shell());
    return this.queries.trace(shell) as TraceOf<D, BodyOf<D, BodyData>, Turret, ShellData>;
  }

  /** An instant shot at the bodies as they stand. Returns the first that it meets, or `null`. */
  cast(options: CastOptionsOf<D, BodyOf<D, BodyData>>): CastHitOf<D, BodyOf<D, BodyData>> | null {
    return cast(this.queries, options) as CastHitOf<D, BodyOf<D, BodyData>> | null;
  }

  /** The bodies within reach of a blast, nearest first, measured to their surfaces. It hurts none. */
  blast(options: BlastOptionsOf<D, BodyOf<D, BodyData>>): BlastHitOf<D, BodyOf<D, BodyData>>[] {
    return blast(this.queries, options) as BlastHitOf<D, BodyOf<D, BodyData>>[];
  }

  /** What a circle or a sphere touches, nearest first: each body, and of a tile map each solid tile. */
  overlap(options: BlastOptionsOf<D, BodyOf<D, BodyData>>): OverlapOf<D, BodyOf<D, BodyData>>[] {
    return overlap(this.queries, options) as OverlapOf<D, BodyOf<D, BodyData>>[];
  }

  /** The world as it is now, in memory. `data` and functions are kept by reference. */
  snapshot(): Snapshot {
    this.#checkIdle("snapshot");
    return Object.freeze(new WorldSnapshot(this.#engine));
  }

  /** Goes back, or forward, to a snapshot. Its bodies and turrets are live again, and all others read as removed. */
  restore(snapshot: Snapshot): void {
    this.#checkAtRest("restore");
    WorldSnapshot.restore(snapshot, this.#engine);
  }

  /** The world as plain JSON, for `World.load`. Functions are not saved. */
  save(options: SaveOptions = {}): SavedWorld {
    this.#checkIdle("save");
    return saveWorld(
      this.queries,
      options,
      (body) => this.isDefaultData?.(body.handle as BodyOf<D, BodyData>) ?? false,
    );
  }

  /**
   * Fills a new world from a save.
   * @internal
   */
  protected fill(saved: unknown, options: SaveOptions): this {
    loadWorld(this.queries, saved, options);
    return this;
  }

  #changeAir(key: "gravity" | "wind", value: unknown, feels: (shell: Shell) => boolean): void {
    const { space, flightModel, shellSystem } = this.#engine;
    this.#checkIdle(`world.${key}`);
    const vector = readVector(`world.${key}`, value, space.dimensions);
    if (vector.equals(flightModel.air[key])) return;
    shellSystem.changeAir(feels, () => flightModel.air[key].copy(vector));
  }

  #areAllied(call: string, a: Team, b: Team): boolean {
    return this.#engine.scene.teams.areFriends(checkGivenTeam(`${call}: a`, a), checkGivenTeam(`${call}: b`, b));
  }

  #checkIdle(call: string): void {
    this.#engine.scene.callbacks.checkIdle(call);
  }

  #checkAtRest(call: string): void {
    this.#checkIdle(call);
    if (this.#shells.visiting > 0) throw new TypeError(`${call}: the world cannot ${call} inside shells.forEach`);
  }
}
