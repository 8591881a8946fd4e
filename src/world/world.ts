import { EVERYTHING } from "../collision/broad-phase.js";
import { Caster } from "../collision/caster.js";
import { checkBits, checkNumber, checkOptions, checkSize, checkTeam, orDefault } from "../input/checks.js";
import { FASTEST_SPEED, LONGEST_STEP, MOST_SHELLS } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import { Shell } from "../shells/shell.js";
import { Blast } from "./blast.js";
import { BodyOf } from "./body.js";
import { Engine, type Rules } from "./engine.js";
import type {
  BlastOptionsOf,
  BodyOptionsOf,
  CastOptionsOf,
  Dimension,
  FireOptionsOf,
  WorldOptionsOf,
} from "./options.js";
import type { BlastHitOf, CastHitOf, WorldEventOf } from "./results.js";
import { readShellOptions, SHELL_OPTIONS, shellNames } from "./shell-options.js";
import { ShellsOf } from "./shells.js";

const FIRE_OPTIONS = ["position", "velocity", ...SHELL_OPTIONS, "owner", "team"];
const FIRE_NAMES = shellNames("fire: ");

/** Bodies, turrets and shells, on one clock. */
export abstract class WorldOf<D extends Dimension, BodyData, ShellData, Turret> {
  /** The shells in flight. */
  readonly shells: ShellsOf<D, ShellData>;
  /** @internal */
  protected readonly engine: Engine<D>;
  readonly #caster: Caster;
  readonly #shell = new Shell();
  #blast: Blast | undefined;

  /** @internal */
  constructor(rules: Rules<D>, options: WorldOptionsOf<D>) {
    checkOptions("World", options, ["gravity", "seed"]);
    const engine = new Engine(rules);
    if (options.gravity !== undefined) engine.read("World: gravity", options.gravity, engine.store.gravity);
    engine.seed = checkNumber("World: seed", orDefault(options.seed, 0));
    this.engine = engine;
    this.shells = new ShellsOf(engine);
    this.#caster = new Caster(engine.scene.broadPhase);
  }

  /** Seconds simulated so far. */
  get time(): number {
    return this.engine.scene.start;
  }

  /** Units a second squared. */
  get gravity(): D["vector"] {
    return this.engine.rules.vector(this.engine.store.gravity);
  }

  /** The bodies in the world, oldest first. */
  get bodies(): ReadonlySet<BodyOf<D, BodyData>> {
    return this.engine.bodies as Set<BodyOf<D, BodyData>>;
  }

  /** The turrets in the world, oldest first. */
  get turrets(): ReadonlySet<Turret> {
    return this.engine.turrets as Set<Turret>;
  }

  /** Simulates exactly so many seconds, up to 600, and returns what happened, in time order. */
  step(seconds: number): WorldEventOf<D, BodyOf<D, BodyData>, Turret, ShellData>[] {
    this.engine.checkIdle("step");
    if (this.shells.visiting > 0) throw new TypeError("step: the world cannot step inside shells.forEach");
    const events = this.engine.step(checkNumber("step: seconds", seconds, 0, LONGEST_STEP));
    return events as WorldEventOf<D, BodyOf<D, BodyData>, Turret, ShellData>[];
  }

  /** Adds something that shells can hit. */
  addBody(options: BodyOptionsOf<D, BodyData>): BodyOf<D, BodyData> {
    this.engine.checkIdle("addBody");
    return new BodyOf(this.engine, options);
  }

  /** Launches a shell now, and returns its id. Ids count up from 1 and are never reused. */
  fire(options: FireOptionsOf<D, BodyOf<D, BodyData>, ShellData>): number {
    const { engine } = this;
    const shell = this.#shell;
    const { flight } = shell.stretch;
    engine.checkIdle("fire");
    checkOptions("fire", options, FIRE_OPTIONS);
    const { owner, team } = options;
    engine.read("fire: position", options.position, flight.origin);
    engine.read("fire: velocity", options.velocity, flight.velocity, FASTEST_SPEED);
    readShellOptions(FIRE_NAMES, options, shell.spec);
    // A removed owner is fine: a wreck can still throw shrapnel.
    shell.owner = owner === undefined ? undefined : BodyOf.colliderOf("fire: owner", owner, engine, true);
    shell.team = checkTeam("fire: team", team) ?? shell.owner?.team;
    if (engine.store.count >= MOST_SHELLS)
      throw new RangeError(`fire: a world holds at most ${MOST_SHELLS} live shells`);
    shell.launchedAt = engine.scene.start;
    shell.expiresAt = shell.launchedAt + shell.spec.lifetime;
    engine.store.add(shell, shell.spec);
    return shell.id;
  }

  /** An instant shot at the bodies as they stand. Returns the first that it meets, or `null`. */
  cast(options: CastOptionsOf<D, BodyOf<D, BodyData>>): CastHitOf<D, BodyOf<D, BodyData>> | null {
    const { engine } = this;
    checkOptions("cast", options, ["from", "to", "radius", "ignore", "mask"]);
    const from = engine.read("cast: from", options.from, new Vec());
    const to = engine.read("cast: to", options.to, new Vec());
    const radius = checkSize("cast: radius", orDefault(options.radius, 0));
    const mask = checkBits("cast: mask", orDefault(options.mask, -1));
    const ignored = [orDefault(options.ignore, [])]
      .flat()
      .map((body) => BodyOf.colliderOf("cast: ignore", body, engine, true));
    const body = this.#caster.cast(
      from,
      to,
      radius,
      EVERYTHING,
      (other) => (other.layer & mask) !== 0 && !ignored.includes(other),
    );
    if (!body) return null;
    const { age, position, point, normal, part } = this.#caster.first.hit;
    const { vector } = engine.rules;
    return {
      body: body.handle as BodyOf<D, BodyData>,
      fraction: age,
      position: vector(position),
      point: vector(point),
      normal: vector(normal),
      part,
    };
  }

  /** The bodies within reach of a blast, nearest first, measured to their surfaces. */
  blast(options: BlastOptionsOf<D>): BlastHitOf<D, BodyOf<D, BodyData>>[] {
    const { engine } = this;
    checkOptions("blast", options, ["position", "radius", "mask"]);
    const position = engine.read("blast: position", options.position, new Vec());
    const radius = checkSize("blast: radius", options.radius);
    const mask = checkBits("blast: mask", orDefault(options.mask, -1)) | 0;
    this.#blast ??= new Blast(engine);
    const blast = this.#blast;
    const reached = blast.reach(position, radius, mask);
    const sources = blast.sources(position, reached);
    return reached.map((one) => ({
      body: one.body.handle as BodyOf<D, BodyData>,
      point: engine.rules.vector(one.point),
      distance: one.distance,
      covered: one.distance > 0 && blast.isCovered(one, sources, radius, mask),
    }));
  }
}
