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
  readonly element = element(
    "div",
    "pin reticle",
    element("span", "under", element("span", "lamps", ...this.#lamps), this.#reading),
  );

  update(ship: Unit, sight: ScreenPoint, aim: Aim | undefined): void {
    pin(this.element, aim && ship.alive ? sight : undefined);
    if (!aim) return;
    const masked = aim.contact?.masked ?? false;
    this.element.classList.toggle("on-marker", aim.onMarker && !masked);
    ship.guns.forEach((gun, index) => {
      this.#lamps[index].style.background =
        `linear-gradient(90deg, ${inkOf(gun)} ${Math.round(10 * loaded(gun))}0%, #0009 0)`;
    });
    const flight = (ship.guns.find(bears) ?? ship.guns[0]).flightTime;
    const range = Math.round(distanceBetween(ship.position, aim.point) / 10) * 10;
    const reading = flight === undefined ? `${range} m` : `${range} m · ${flight.toFixed(1)} s`;
    setText(this.#reading, masked ? "Behind land" : reading);
  }
}
