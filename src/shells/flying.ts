import { EVERYTHING } from "../collision/broad-phase.js";
import { Caster, FirstHit } from "../collision/caster.js";
import { type Collider, Found } from "../collision/collider.js";
import { Figure } from "../collision/figure.js";
import { Probe } from "../collision/probe.js";
import type { Scene } from "../collision/scene.js";
import type { Space } from "../collision/space.js";
import { clamp } from "../math/angles.js";
import type { EventLog } from "./event-log.js";
import { PAGE_SIZE, type Page } from "./page.js";
import { Rebound } from "./rebound.js";
import { canHit, isEnemy, Shell } from "./shell.js";
import { ASK_THE_TREE, NO_BODY, Sieve } from "./sieve.js";
import type { ShellStore } from "./store.js";

/** Flies every shell through a step. Shells do not affect each other, so each is taken to the step's end in turn. */
export class Flying {
  readonly #scene: Scene;
  readonly #store: ShellStore;
  readonly #log: EventLog;
  readonly #sieve: Sieve;
  readonly #caster: Caster;
  readonly #shell = new Shell();
  readonly #figure = new Figure();
  readonly #first = new FirstHit();
  readonly #rebound = new Rebound();
  readonly #probe = new Probe();
  readonly #near = new Found();

  constructor(scene: Scene, store: ShellStore, log: EventLog, space: Space) {
    this.#scene = scene;
    this.#store = store;
    this.#log = log;
    this.#sieve = new Sieve(scene, store, space.dimensions - 1);
    this.#caster = new Caster(scene.broadPhase);
  }

  step(): void {
    const store = this.#store;
    const sieve = this.#sieve;
    store.compact();
    sieve.beginStep();
    for (let page = 0, first = 0; first < store.length; page++, first += PAGE_SIZE) {
      const picked = sieve.sift(store.pages[page].flights, Math.min(PAGE_SIZE, store.length - first));
      this.#touch(store.pages[page], picked);
      for (let index = 0; index < picked; index++) {
        this.#fly(first + sieve.rows[index], sieve.firsts[index], sieve.seconds[index]);
      }
    }
  }

  /** Reads a little of each picked shell and its body, so that they come from memory together: see `Sieve`. */
  #touch(page: Page, picked: number): void {
    const { rows, firsts } = this.#sieve;
    const owners = this.#scene.table.owners as (Collider | undefined)[];
    let touched = 0;
    for (let index = 0; index < picked; index++) {
      const body = owners[Math.max(0, firsts[index])];
      touched ^= page.touch(rows[index]) ^ (body === undefined ? 0 : body.at ^ body.group);
    }
    this.#sieve.touched = touched;
  }

  /** `first` and `second` are the rows of the bodies that the sieve found it near. */
  #fly(slot: number, first: number, second: number): void {
    const shell = this.#shell;
    if (!this.#store.load(slot, shell)) return;
    this.#gather(first, second);
    if (this.#near.count > 0 && this.#isStopped(slot)) {
      this.#store.remove(slot, shell);
    } else if (shell.expiresAt <= this.#scene.end) {
      this.#log.note("expire", shell.expiresAt, shell, shell.spec.data);
      this.#store.remove(slot, shell);
    }
  }

  /** Takes the shell through its hits in this step. */
  #isStopped(slot: number): boolean {
    const shell = this.#shell;
    const { spec } = shell;
    for (let body = this.#firstHit(); body; body = this.#firstHit()) {
      const { hit } = this.#first;
      if (this.#senses(body) && this.#isScreened()) {
        this.#store.encountersOf(shell).unsensed.add(body);
      } else if (body.team !== undefined && spec.pierce > (shell.encounters?.pierced.size ?? 0)) {
        this.#log.hit(shell, body, hit, "pierce");
        this.#store.encountersOf(shell).pierced.add(body);
      } else if (
        body.team === undefined &&
        spec.bounce > 0 &&
        this.#rebound.plan(shell, body.load(this.#figure), hit)
      ) {
        const { start, end } = this.#scene;
        this.#log.hit(shell, body, hit, "bounce");
        this.#rebound.apply(shell, hit, clamp(shell.launchedAt + hit.age, start, Math.min(end, shell.expiresAt)));
        this.#store.save(slot, shell);
        this.#gather(ASK_THE_TREE, NO_BODY);
      } else {
        this.#log.hit(shell, body, hit, "stop");
        return true;
      }
    }
    return false;
  }

  /** Marks out what is left of the step, and finds the bodies near it. */
  #gather(first: number, second: number): void {
    const { stretch, launchedAt, expiresAt, spec } = this.#shell;
    const { start, end, broadPhase, table } = this.#scene;
    stretch.clock = launchedAt - start;
    stretch.from = Math.max(0, start - launchedAt);
    stretch.until = Math.min(end, expiresAt) - launchedAt;
    stretch.radius = spec.reach;
    if (first === ASK_THE_TREE) {
      broadPhase.collect(this.#probe.cover(stretch), EVERYTHING, this.#near);
    } else {
      this.#near.count = 0;
      if (first !== NO_BODY) this.#near.add(table.owners[first] as Collider);
      if (second !== NO_BODY) this.#near.add(table.owners[second] as Collider);
    }
  }

  #firstHit(): Collider | undefined {
    const { stretch, spec, team, owner, encounters, rebounded } = this.#shell;
    const { bodies, count } = this.#near;
    this.#first.reset();
    for (let index = 0; index < count; index++) {
      const body = bodies[index];
      if (!canHit(spec, team, owner, body) || encounters?.pierced.has(body)) continue;
      stretch.radius = this.#senses(body) ? spec.reach : spec.radius;
      stretch.bouncy = body.team === undefined && spec.bounce > 0;
      stretch.leaving = body.team === undefined && rebounded;
      this.#first.offer(stretch, body, body.load(this.#figure));
    }
    return this.#first.body;
  }

  /** Whether the fuse, and not only the shell's own size, reaches for this body. */
  #senses(body: Collider): boolean {
    const { spec, team, encounters } = this.#shell;
    return spec.reach > spec.radius && isEnemy(team, body) && !encounters?.unsensed.has(body);
  }

  #isScreened(): boolean {
    const { stretch, spec, owner } = this.#shell;
    const { hit } = this.#first;
    this.#caster.forecast.time = stretch.clock + hit.age;
    return this.#caster.screen(hit, spec.mask, owner) !== undefined;
  }
}
