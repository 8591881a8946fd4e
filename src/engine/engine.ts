import type { Collider } from "../bodies/collider.js";
import { Movement } from "../bodies/movement.js";
import { Scene } from "../bodies/scene.js";
import { Scratch } from "../bodies/scratch.js";
import type { Environment } from "../flight/environment.js";
import { Air, FlightModel } from "../flight/flight-model.js";
import { Forecaster } from "../forecast/forecaster.js";
import { noticeVelocityChanges, recordTracks } from "../forecast/recording.js";
import { MOST_SHOTS_A_STEP } from "../input/limits.js";
import { nextTick, tickAt } from "../math/clock.js";
import type { Dimension } from "../options/dimension.js";
import { sortEvents } from "../shells/event-order.js";
import type { ShellEvent } from "../shells/events.js";
import { ShellSystem } from "../shells/shell-system.js";
import type { Gun } from "../turrets/gun.js";
import { turretFrameAngle, turretFramePose } from "../turrets/mounting.js";
import { mostShells } from "../turrets/reloader.js";
import { TurretSystem } from "../turrets/turret-system.js";
import { type MissingFunctions, refuseMissingFunctions } from "./missing-functions.js";
import { type Handles, Registry } from "./registry.js";
import type { DimensionRules } from "./rules.js";

/** A step shorter than this cannot give bodies a finite speed. */
const SHORTEST_STEP = 1e-30;

/** The systems of one world, and the order in which a step runs them. */
export class Engine<D extends Dimension = Dimension> implements Environment {
  readonly space: DimensionRules<D>;
  readonly scene = new Scene();
  readonly scratch = new Scratch();
  readonly flightModel: FlightModel;
  readonly forecaster: Forecaster;
  readonly registry: Registry;
  readonly shellSystem: ShellSystem;
  seed = 0;
  work = 0;
  resolveHit: Environment["resolveHit"];
  /** The events of a step that ended in a game's error, which the next step hands over. */
  undelivered: readonly ShellEvent[] = [];
  /** The game's functions that a loaded world had, and that have yet to be set again. */
  missingFunctions: MissingFunctions = new Map();

  /** It is made only once the world has a gun, and holds nothing but caches. */
  turretSystem: TurretSystem | undefined;
  readonly #movement: Movement;

  constructor(rules: DimensionRules<D>, handles: Handles) {
    const { scene } = this;
    this.space = rules;
    this.flightModel = new FlightModel(new Air(), rules);
    this.forecaster = new Forecaster(scene, rules.dimensions);
    this.registry = new Registry(scene, rules, handles, this.scratch);
    this.#movement = this.scratch.add(new Movement(scene, this.forecaster.observe));
    this.shellSystem = new ShellSystem(this, this.registry);
  }

  step(seconds: number): ShellEvent[] {
    const { scene, scratch } = this;
    const { callbacks } = scene;
    const { queue } = this.shellSystem;
    refuseMissingFunctions(this.missingFunctions);
    if (seconds >= SHORTEST_STEP && scene.start + seconds > scene.start) {
      const turrets = this.#turrets();
      this.#prepare(seconds, turrets);
      callbacks.deferring = true;
      this.shellSystem.catchUp();
      for (this.#runSpan(turrets); scene.start < scene.stepEnd; this.#runSpan(turrets)) this.#openSpan(turrets);
      callbacks.deferring = false;
      turrets?.endStep(scene.start);
    }

    const sorted = sortEvents(queue.events);
    const events = this.undelivered.length > 0 ? [...this.undelivered, ...sorted] : sorted;
    const { failure } = callbacks;
    queue.events = [];
    queue.splashed = this.work = 0;
    callbacks.failure = undefined;
    this.undelivered = failure ? events : [];
    if (scratch.isStale) scratch.clear();
    if (failure) throw failure.error;
    return events;
  }

  /** The turret system, if there is a gun for it to run. */
  #turrets(): TurretSystem | undefined {
    const guns = this.registry.list;
    if (guns.length > 0) this.turretSystem ??= new TurretSystem(this, this.space, this.shellSystem);
    if (this.turretSystem) this.turretSystem.guns = guns;
    return guns.length > 0 ? this.turretSystem : undefined;
  }

  /** Runs everything that may refuse the step. If anything throws, the world is left as it was. */
  #prepare(seconds: number, turrets: TurretSystem | undefined): void {
    const { scene, shellSystem } = this;
    if (turrets) refuseTooManyShots(turrets.guns, scene.start, seconds);
    scene.noticeEdits();
    scene.stepEnd = scene.start + seconds;
    try {
      this.#openSpan(turrets);
      shellSystem.refuseOverload(!turrets && shellSystem.late.length === 0 && shellSystem.shellBodies.size === 0);
      turrets?.prepare();
    } catch (error) {
      this.#movement.cancel();
      scene.end = scene.stepEnd = scene.start;
      shellSystem.openSpan();
      throw error;
    }
  }

  /** A span is the whole step, unless the engine moves some bodies itself: it knows their motion a tick at a time. */
  #openSpan(turrets: TurretSystem | undefined): void {
    const { scene, shellSystem } = this;
    const goesByTicks = scene.movedByEngine > 0 || turrets?.guns.some(({ spec }) => spec.shell.body);
    scene.end = goesByTicks ? nextTick(scene.start, scene.stepEnd) : scene.stepEnd;
    shellSystem.openSpan();
    shellSystem.moveShellBodies();
    this.#movement.begin();
  }

  #runSpan(turrets: TurretSystem | undefined): void {
    const { scene, shellSystem } = this;
    const { bodies } = this.#movement;
    const { start, end, history } = scene;
    noticeVelocityChanges(bodies, scene, !!turrets);
    turrets?.begin(start);
    if (turrets && scene.turretFrames.size > 0) this.#turnFrames(turrets);
    history?.record(start, end, bodies, scene.versions);
    shellSystem.begin(!!turrets);
    for (let from = start; turrets && from < end; ) {
      const until = nextTick(from, end);
      if (from > start) turrets.begin(from);
      turrets.advance(from, until, () => recordTracks(bodies, scene, from, until));
      from = until;
    }
    shellSystem.queue.settle(end);
    this.#movement.finish();
    shellSystem.closeSpan(tickAt(end) > tickAt(start));
  }

  /** Sends the parts on each turret round to where its barrel will be at the end of the span. */
  #turnFrames({ guns, controller }: TurretSystem): void {
    const { scene } = this;
    const assemblies = new Set<Collider>();
    for (const gun of guns) {
      const { turretFrame } = gun;
      if (!turretFrame) continue;
      const { angle } = controller.foresee(gun, scene.end);
      if (angle === turretFrameAngle(turretFrame)) continue;
      scene.move(turretFrame, turretFramePose(gun, angle, this.space), undefined);
      assemblies.add(turretFrame.assembly);
    }
    for (const assembly of assemblies) this.#movement.revise(assembly);
  }
}

function refuseTooManyShots(guns: readonly Gun[], now: number, seconds: number): void {
  let shots = 0;
  for (const { spec, state, isActive } of guns) {
    const time = Math.min(seconds, now + seconds - state.reloader.loadedAt);
    if (isActive && time >= 0) shots += mostShells(spec, time);
  }
  if (shots <= MOST_SHOTS_A_STEP) return;
  const most = `at most ${MOST_SHOTS_A_STEP} shots, but in ${seconds} they could fire ${Math.floor(shots)}`;
  throw new RangeError(`step: seconds must be few enough for the turrets to fire ${most}`);
}
