import { Blast } from "../aiming/blast.js";
import type { Battlefield, Proposal } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { Movement } from "../bodies/movement.js";
import { Scene } from "../bodies/scene.js";
import { Air, Course } from "../flight/course.js";
import { Forecaster } from "../forecast/forecaster.js";
import { noticeSwerves, recordTracks } from "../forecast/recording.js";
import { MOST_SHOTS_A_STEP } from "../input/limits.js";
import { nextTick, tickAt } from "../math/clock.js";
import type { Dimension } from "../options/types.js";
import { sortEvents } from "../shells/event-order.js";
import type { ShellEvent } from "../shells/events.js";
import { Flights, type Host } from "../shells/flights.js";
import { Choosing } from "../turrets/choosing.js";
import { Crew } from "../turrets/crew.js";
import { FireControl } from "../turrets/fire-control.js";
import { Firing } from "../turrets/firing.js";
import { Gunner } from "../turrets/gunner.js";
import { housePose } from "../turrets/mounting.js";
import { Rehearsal } from "../turrets/rehearsal.js";
import { type Handles, Roster } from "./roster.js";
import type { Rules } from "./rules.js";

/** A step shorter than this cannot give bodies a finite speed. */
const SHORTEST_STEP = 1e-30;
/** Seconds that a removed body may stay held by the tools. */
const TOOLS_LAST = 10;

/** The parts of one world, and the order in which a step runs them. */
export class Engine<D extends Dimension = Dimension> implements Battlefield, Host {
  readonly space: Rules<D>;
  readonly scene = new Scene();
  readonly course: Course;
  readonly forecaster: Forecaster;
  readonly roster: Roster;
  readonly flights: Flights;
  fireControl!: FireControl;
  seed = 0;
  resolveHit: Host["resolveHit"];
  /** The events of a step that ended in a game's error, which the next step hands over. */
  undelivered: readonly ShellEvent[] = [];
  readonly #movement: Movement;
  #crew!: Crew;
  #rehearsal: Rehearsal | undefined;
  #renewedAt = 0;

  constructor(rules: Rules<D>, handles: Handles) {
    const { scene } = this;
    this.space = rules;
    this.course = new Course(new Air(), rules.dimensions);
    this.forecaster = new Forecaster(scene, rules.dimensions);
    this.roster = new Roster(scene, rules, handles);
    this.#movement = new Movement(scene, (body) => this.forecaster.paceOf(body));
    this.flights = new Flights(this, this);
    this.renewTools();
  }

  /** Replaces all that does the work of a step. Tools keep nothing that matters, but they hold the last bodies they met. */
  renewTools(): void {
    const { space, flights } = this;
    const search = space.createSearch(this);
    flights.renewTools(new Blast(this, search));
    const gunner = new Gunner(this, search);
    const choosing = new Choosing(this, gunner, space.createSurveyor?.(this));
    const searches = this.fireControl?.searches ?? 0;
    this.#crew = new Crew(this, gunner, choosing, new Firing(this, flights));
    this.fireControl = Object.assign(new FireControl(this, this.#crew, choosing, flights.agenda), { searches });
    this.#rehearsal = undefined;
    this.#renewedAt = this.scene.start;
    this.roster.hasRemoved = false;
  }

  casualtyOf(shot: Proposal): Collider | undefined {
    this.#rehearsal ??= new Rehearsal(this, this.space.createSearch(this));
    return this.#rehearsal.casualtyOf(shot);
  }

  addBody(body: Collider): void {
    this.roster.addBody(body);
  }

  removeBody(body: Collider): void {
    this.roster.removeBody(body);
  }

  step(seconds: number): ShellEvent[] {
    const { scene, fireControl } = this;
    const { callbacks } = scene;
    const { agenda } = this.flights;
    if (seconds >= SHORTEST_STEP && scene.start + seconds > scene.start) {
      this.#prepare(seconds);
      callbacks.deferring = true;
      this.flights.catchUp();
      for (this.#runSpan(); scene.start < scene.stepEnd; this.#runSpan()) this.#openSpan();
      callbacks.deferring = false;
      fireControl.endStep(scene.start);
    }
    const sorted = sortEvents(agenda.events);
    const events = this.undelivered.length > 0 ? [...this.undelivered, ...sorted] : sorted;
    const { failure } = callbacks;
    agenda.events = [];
    callbacks.failure = undefined;
    this.undelivered = failure ? events : [];
    if (this.roster.hasRemoved && Math.abs(scene.start - this.#renewedAt) > TOOLS_LAST) this.renewTools();
    if (failure) throw failure.error;
    return events;
  }

  /** All that may refuse the step. If anything does, the world is as it was. */
  #prepare(seconds: number): void {
    const { scene, flights, fireControl } = this;
    fireControl.guns = this.roster.list;
    this.#refuseTooManyShots(seconds);
    scene.noticeEdits();
    scene.stepEnd = scene.start + seconds;
    try {
      this.#openSpan();
      flights.refuseFlood(fireControl.guns.length === 0 && flights.late.length === 0 && flights.cargo.size === 0);
      fireControl.consult();
    } catch (error) {
      this.#movement.cancel();
      scene.end = scene.stepEnd = scene.start;
      flights.openSpan();
      fireControl.forgetScores();
      throw error;
    }
  }

  /** A span is the whole step, unless the engine moves some bodies itself: it knows their motion a tick at a time. */
  #openSpan(): void {
    const { scene, flights } = this;
    const isDriven = scene.driven > 0 || this.fireControl.guns.some(({ spec }) => spec.shell.cargo);
    scene.end = isDriven ? nextTick(scene.start, scene.stepEnd) : scene.stepEnd;
    flights.openSpan();
    flights.sendCargo();
    this.#movement.begin();
  }

  #runSpan(): void {
    const { scene, flights, fireControl } = this;
    const { bodies } = this.#movement;
    const { start, end, history } = scene;
    const hasGuns = fireControl.guns.length > 0;
    noticeSwerves(bodies, scene, hasGuns);
    fireControl.begin(start);
    if (scene.driven > 0) this.#turnHouses();
    history?.record(start, end, bodies, scene.versions);
    flights.setOff(hasGuns);

    for (let from = start; hasGuns && from < end; ) {
      const until = nextTick(from, end);
      if (from > start) fireControl.begin(from);
      fireControl.advance(from, until, () => recordTracks(bodies, scene, from, until));
      from = until;
    }
    flights.agenda.settle(end);
    this.#movement.finish();
    flights.closeSpan(tickAt(end) > tickAt(start));
  }

  /** Sends the parts on each turret round to where its barrel will be at the end of the span. */
  #turnHouses(): void {
    const { scene } = this;
    const wholes = new Set<Collider>();
    for (const gun of this.fireControl.guns) {
      if (!gun.house) continue;
      const { angle } = this.#crew.foresee(gun, scene.end);
      scene.move(gun.house, housePose(gun, angle, this.space), undefined);
      wholes.add(gun.house.whole);
    }
    for (const whole of wholes) this.#movement.revise(whole);
  }

  #refuseTooManyShots(seconds: number): void {
    let shots = 0;
    for (const { spec, isActive, loadedAt } of this.fireControl.guns) {
      const { burstCount, burstInterval, reload } = spec;
      const time = Math.min(seconds, this.scene.start + seconds - loadedAt);
      if (!isActive || time < 0) continue;
      const bursts = burstCount * (1 + time / (reload + (burstCount - 1) * burstInterval));
      shots += burstInterval > 0 ? Math.min(bursts, 1 + time / Math.min(reload, burstInterval)) : bursts;
    }
    if (shots <= MOST_SHOTS_A_STEP) return;
    const most = `at most ${MOST_SHOTS_A_STEP} shots, but in ${seconds} they could fire ${Math.floor(shots)}`;
    throw new RangeError(`step: seconds must be few enough for the turrets to fire ${most}`);
  }
}
