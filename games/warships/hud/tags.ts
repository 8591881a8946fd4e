import { angleDelta } from "gunnery";
import { Vector3 } from "three";
import { element, setText } from "../../common/dom.js";
import type { Battle, Report } from "../rules/battle.js";
import { bearingTo } from "../rules/chart.js";
import type { Contact } from "../rules/director.js";
import type { Unit } from "../rules/unit.js";
import type { Aim } from "../sight.js";
import type { ChaseCamera } from "../view/camera.js";
import { pin } from "./pin.js";

/** Seconds for which hits add up to one figure. */
const TALLY_SECONDS = 1.4;
/** Pixels between two plates. */
const PLATE_GAP = 4;

/** Raises each plate until it is clear of those before it in the list. */
export function stackPlates(tags: readonly Tag[]): void {
  // Every plate is measured before any is moved, so that the page is laid out only once.
  const boxes = tags.map((tag) => tag.plateBox);
  const placed: DOMRect[] = [];
  for (const [index, box] of boxes.entries()) {
    if (!box) continue;
    const start = box.y;
    for (const other of placed.sort((a, b) => b.top - a.top)) {
      const gap = Math.max(
        other.left - box.right,
        box.left - other.right,
        other.top - box.bottom,
        box.top - other.bottom,
      );
      if (gap < PLATE_GAP) box.y = other.top - PLATE_GAP - box.height;
    }
    placed.push(box);
    tags[index].raise(Math.round(start - box.y));
  }
}

/** What is shown of one unit: its name and health above it, its lead marker, and an arrow when it is out of view. */
export class Tag {
  readonly #unit: Unit;
  readonly #health = element("i", "");
  readonly #damage = element("b", "damage");
  readonly #lamps: HTMLElement[];
  readonly #plate: HTMLElement;
  readonly #label: HTMLElement;
  readonly #marker = element("div", "pin marker");
  readonly #arrow = element("div", "pin arrow");
  readonly elements: readonly HTMLElement[];
  #raised = 0;
  #tally = 0;
  #tallyUntil = 0;

  constructor(unit: Unit) {
    this.#unit = unit;
    this.#lamps = unit.mounts.map(() => element("i", "lamp"));
    const gauges = [element("span", "bar", this.#health), element("span", "lamps", ...this.#lamps)];
    this.#plate = element("span", "plate", this.#damage, unit.type.name, ...gauges);
    this.#label = element("div", `pin tag ${unit.team}`, this.#plate);
    this.elements = [this.#label, this.#marker, this.#arrow];
  }

  /** Where its plate would be if it were not raised, or undefined if the plate is hidden. */
  get plateBox(): DOMRect | undefined {
    if (this.#label.hidden) return undefined;
    const box = this.#plate.getBoundingClientRect();
    box.y += this.#raised;
    return box;
  }

  /** Raises its plate by so many pixels, on a line that leads down to the unit. */
  raise(pixels: number): void {
    this.#raised = pixels;
    this.#label.style.setProperty("--raised", `${pixels}px`);
  }

  update(
    battle: Battle,
    report: Report,
    camera: ChaseCamera,
    contact: Contact | undefined,
    aim: Aim | undefined,
  ): void {
    const unit = this.#unit;
    const above = new Vector3(0, 22 + (unit.type.ship?.length ?? 80) * 0.14, 0).add(unit.position);
    const at = unit.alive ? camera.project(above) : undefined;
    const inView = at && at.x > 0 && at.x < 1;
    // The overlay writes its own labels there.
    pin(this.#label, inView && !battle.gunnery.debug ? at : undefined);
    this.#label.classList.toggle("faint", contact?.masked ?? false);
    this.#label.classList.toggle("distant", contact !== undefined && !contact.lead);
    this.#health.style.width = `${Math.ceil(100 * unit.condition.share)}%`;
    for (const [index, { isOut }] of unit.mounts.entries()) this.#lamps[index].classList.toggle("out", isOut);

    const chosen = contact !== undefined && contact === aim?.contact;
    pin(this.#marker, contact?.lead && (!contact.masked || chosen) ? camera.project(contact.lead) : undefined);
    this.#marker.classList.toggle("chosen", chosen);

    // The farther round it is, the lower its arrow.
    const turn = angleDelta(camera.bearing, bearingTo(battle.player.position, unit.position));
    pin(this.#arrow, contact && !inView ? { x: turn > 0 ? 0 : 1, y: 0.32 + 0.08 * Math.abs(turn) } : undefined);
    this.#arrow.classList.toggle("left", turn > 0);

    const { time } = battle.world;
    if (time > this.#tallyUntil) this.#tally = 0;
    for (const blow of report.blows) {
      if (blow.unit !== unit || blow.by !== battle.player.body) continue;
      this.#tally += blow.damage;
      this.#tallyUntil = time + TALLY_SECONDS;
    }
    setText(this.#damage, this.#tally >= 1 ? `−${Math.round(this.#tally)}` : "");
  }
}
