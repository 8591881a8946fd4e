import { element, setText } from "../../common/dom.js";
import { distanceBetween } from "../rules/chart.js";
import { bears } from "../rules/director.js";
import type { Unit } from "../rules/unit.js";
import type { Aim } from "../sight.js";
import type { ScreenPoint } from "../view/camera.js";
import { pin } from "./pin.js";
import { inkOf, loaded } from "./turrets.js";

/** The sight, with the range, the time of flight and a lamp for each turret. */
export class Reticle {
  readonly #reading = element("span", "reading");
  readonly #lamps = [0, 1, 2, 3].map(() => element("i", "lamp"));
  readonly #under = element("span", "under", element("span", "lamps", ...this.#lamps), this.#reading);
  readonly element = element("div", "pin reticle", this.#under);

  /** A bare sight leaves the labels of the overlay in view. */
  update(ship: Unit, sight: ScreenPoint, aim: Aim | undefined, isBare: boolean): void {
    this.#under.hidden = isBare;
    pin(this.element, aim && ship.alive ? sight : undefined);
    if (!aim) return;
    const masked = aim.contact?.masked ?? false;
    this.element.classList.toggle("on-marker", aim.onMarker && !masked);
    this.#lamps.forEach((lamp, index) => {
      const { gun, isOut } = ship.mounts[index];
      lamp.classList.toggle("out", isOut);
      lamp.style.background = `linear-gradient(90deg, ${inkOf(gun)} ${isOut ? 0 : Math.round(10 * loaded(gun))}0%, #0009 0)`;
    });
    const flight = (ship.guns.find(bears) ?? ship.guns[0]).flightTime;
    const range = Math.round(distanceBetween(ship.position, aim.point) / 10) * 10;
    const reading = flight === undefined ? `${range} m` : `${range} m · ${flight.toFixed(1)} s`;
    setText(this.#reading, masked ? "Behind land" : reading);
  }
}
