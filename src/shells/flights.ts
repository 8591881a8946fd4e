import type { Blast } from "../aiming/blast.js";
import type { Battlefield } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { claim } from "../bodies/health.js";
import { Past } from "../bodies/history.js";
import type { Found } from "../bodies/view.js";
import { MOST_ENDINGS_A_STEP } from "../input/limits.js";
import { Agenda } from "./agenda.js";
import { createCargo, placeCargo, sendCargo } from "./cargo.js";
import { Contacts } from "./contacts.js";
import { Flyer, type Referee } from "./flyer.js";
import { Scan } from "./scan.js";
import { Shell } from "./shell.js";
import { ShellStore } from "./store.js";

/** What shells need of the world that they fly in. */
export interface Host extends Referee {
  addBody(body: Collider): void;
  removeBody(body: Collider): void;
}

/** A world's shells: launches them, and takes them through each span of a step. */
export class Flights {
  readonly store: ShellStore;
  agenda!: Agenda;
  /** The ids of those that were fired as of a past time, and have yet to catch up. */
  late: readonly number[] = [];
  /** The bodies that they carry, oldest first. */
  readonly cargo = new Set<Collider>();
  readonly #field: Battlefield;
  readonly #host: Host;
  #flyer!: Flyer;
  #scan!: Scan;
  #shell = new Shell();
  /** The span's shells have been sifted, and then flown as far as each can go before its turn. */
  #isSifted = false;
  #isUnderWay = false;

  constructor(field: Battlefield, host: Host) {
    this.#field = field;
    this.#host = host;
    this.store = new ShellStore(field.course.air.gravity);
  }

  renewTools(blast: Blast): void {
    const field = this.#field;
    const host = this.#host;
    this.#shell = new Shell();
    this.#flyer = new Flyer(field, host, blast);
    this.#scan = new Scan(field.scene, this.store, field.space.dimensions - 1);
    this.agenda = new Agenda(field, this.store, this.#flyer, (body) => {
      this.cargo.delete(body);
      host.removeBody(body);
    });
    this.openSpan();
  }

  /** Gives an id and a course to a shell that has an origin and a velocity, and stores it. */
  launch(shell: Shell): void {
    const { scene } = this.#field;
    const { agenda, store } = this;
    const { victim } = shell.progress;
    shell.sightedAt = -Infinity;
    shell.id = ++store.lastId;
    const past = shell.launchedAt < scene.start ? scene.history?.since(shell.launchedAt)[0] : undefined;
    if (past) {
      this.late = [...this.late, shell.id];
      this.#flyer.relaunch(shell, agenda.open(new Past(past, scene.present), past.start, past.end));
      this.openSpan();
    } else {
      this.#flyer.relaunch(shell, agenda);
    }
    if (victim && shell.progress.victim) claim(victim, shell.spec.damage, 1);
    const cargo = createCargo(scene, shell);
    if (cargo) {
      shell.update({ cargo });
      this.cargo.add(cargo);
      cargo.isEmerging = scene.end > scene.start;
      if (!cargo.isEmerging) this.#place(cargo, shell);
    }
    const slot = store.add(shell);
    if (this.#isUnderWay) agenda.fly(slot);
  }

  /** Returns false if no live shell has that id. */
  remove(id: number): boolean {
    const slot = this.store.find(id);
    if (slot !== undefined && this.store.load(slot, this.#shell)) this.agenda.remove(slot, this.#shell);
    return slot !== undefined;
  }

  /** Starts a shell on a new parabola from where it is now, with any change to its origin and velocity. */
  redirect(slot: number, change?: (shell: Shell) => void): void {
    const { scene } = this.#field;
    const shell = this.#shell;
    if (!this.store.load(slot, shell)) return;
    const { victim, cargo } = shell.progress;
    if (!this.late.includes(shell.id)) {
      shell.ball.parabola.advance(scene.start - shell.launchedAt);
      shell.launchedAt = scene.start;
    }
    change?.(shell);
    this.#flyer.relaunch(shell, this.agenda);
    if (victim && !shell.progress.victim) claim(victim, shell.spec.damage, -1);
    if (cargo) scene.change(cargo, () => placeCargo(scene, this.#field.space, cargo, shell));
    this.store.save(slot, shell);
  }

  /** Changes the gravity or the wind. The shells that feel it go on from where they are. */
  changeAir(feels: (shell: Shell) => boolean, change: () => void): void {
    const slots: number[] = [];
    for (let slot = 0; slot < this.store.length; slot++) {
      if (this.store.load(slot, this.#shell) && feels(this.#shell)) slots.push(slot);
    }
    for (const slot of slots) this.redirect(slot);
    change();
    for (const slot of slots) this.redirect(slot);
  }

  /** Takes note of the scene's clock. */
  openSpan(): void {
    const { scene } = this.#field;
    this.agenda.open(scene.present, scene.start, scene.end);
    this.store.keepUp(scene);
    this.#isSifted = this.#isUnderWay = false;
  }

  sendCargo(): void {
    for (const body of this.cargo) if (this.#loadCarrier(body)) sendCargo(this.#field.scene, body, this.#shell);
  }

  /** Throws if more shells would end than there is memory to report. `isSettled`: nothing changes before `setOff`. */
  refuseFlood(isSettled: boolean): void {
    const { store, agenda } = this;
    const { scene, space } = this.#field;
    if (store.count <= MOST_ENDINGS_A_STEP) return;
    this.#scan.sift();
    this.#isSifted = isSettled;
    const shell = this.#shell;
    const contacts = new Contacts(space.dimensions);
    let endings = 0;
    const fly = (slot: number, near?: Found): void => {
      if (endings > MOST_ENDINGS_A_STEP || !store.load(slot, shell)) return;
      if (shell.expiresAt <= scene.stepEnd || contacts.find(shell, agenda, near)) endings++;
    };
    if (scene.end < scene.stepEnd) for (let slot = 0; slot < store.length; slot++) fly(slot);
    else if (this.#scan.count > MOST_ENDINGS_A_STEP) this.#scan.forEach({ fly });
    if (endings <= MOST_ENDINGS_A_STEP) return;
    throw new RangeError(
      `step: at most ${MOST_ENDINGS_A_STEP} shells may end in a step; take shorter ones, or remove some`,
    );
  }

  /** Flies the late shells through the past, a frame at a time. */
  catchUp(): void {
    const { scene } = this.#field;
    const { agenda, store, late } = this;
    if (late.length === 0) return;
    agenda.isOrdered = true;
    for (const frame of scene.history?.frames ?? []) {
      const past = new Past(frame, scene.present);
      agenda.open(past, frame.start, frame.end);
      past.during(() => {
        for (const slot of late.map((id) => store.find(id))) {
          if (slot !== undefined && store.load(slot, this.#shell) && this.#shell.launchedAt < frame.end)
            agenda.fly(slot);
        }
        agenda.settle(frame.end);
      });
    }
    this.late = [];
    this.openSpan();
  }

  /** Flies every shell as far into the span as it can go before its turn. */
  setOff(hasGuns: boolean): void {
    const { scene } = this.#field;
    const { agenda } = this;
    agenda.isOrdered = hasGuns || scene.mortals > 0 || this.cargo.size > 0 || this.#host.resolveHit !== undefined;
    for (const body of this.cargo) if (body.health <= 0) agenda.shotDown.push(body);
    agenda.expireShotDown();
    if (!this.#isSifted) this.#scan.sift();
    this.#isUnderWay = true;
    this.#scan.forEach(agenda);
  }

  /** Call it once the scene has reached the end of the span. */
  closeSpan(isTick: boolean): void {
    const { scene } = this.#field;
    this.openSpan();
    for (const body of this.cargo) {
      if (this.#loadCarrier(body)) this.#place(body, this.#shell);
      if (isTick && body.isEmerging) scene.change(body, () => Object.assign(body, { isEmerging: false }));
    }
  }

  #loadCarrier({ shell: id }: Collider): boolean {
    const slot = this.store.find(id);
    return slot !== undefined && this.store.load(slot, this.#shell);
  }

  #place(body: Collider, shell: Shell): void {
    const { scene, space } = this.#field;
    placeCargo(scene, space, body, shell);
    if (scene.bodies.has(body.id)) scene.file(body);
    else this.#host.addBody(body);
  }
}
