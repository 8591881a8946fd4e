import "./hud.css";
import { degToRad } from "gunnery";
import { element } from "../../common/dom.js";
import type { Command } from "../command.js";
import type { Battle, Report } from "../rules/battle.js";
import type { Unit } from "../rules/unit.js";
import type { ChaseCamera } from "../view/camera.js";
import { SmallMap } from "./map.js";
import { Panel } from "./panel.js";
import { Reticle } from "./reticle.js";
import { stackPlates, Tag } from "./tags.js";
import { TurretPlan } from "./turrets.js";

/** Everything that is shown over a battle. */
export class Hud {
  readonly #panel: Panel;
  readonly #map = new SmallMap();
  readonly #turrets = new TurretPlan();
  readonly #reticle = new Reticle();
  readonly #tagLayer = element("div", "tags");
  #tags = new Map<Unit, Tag>();

  constructor(layer: HTMLElement, panel: HTMLElement) {
    this.#panel = new Panel(panel);
    layer.prepend(this.#tagLayer, this.#map.dial.element, this.#turrets.dial.element, this.#reticle.element);
  }

  begin({ units, player }: Battle): void {
    this.#tags = new Map(units.filter((unit) => unit !== player).map((unit) => [unit, new Tag(unit)]));
    this.#tagLayer.replaceChildren(...[...this.#tags.values()].flatMap((tag) => tag.elements));
  }

  update(battle: Battle, report: Report, camera: ChaseCamera, { sight, aim, contacts }: Command): void {
    const { fov, aspect } = camera.lens;
    this.#panel.update(battle);
    this.#map.draw(battle, camera.bearing, Math.atan(aspect * Math.tan(degToRad(fov / 2))));
    this.#turrets.draw(battle.player, camera.bearing);
    this.#reticle.update(battle.player, sight, aim, battle.gunnery.debug);
    for (const [unit, tag] of this.#tags) {
      tag.update(
        battle,
        report,
        camera,
        contacts.find((contact) => contact.unit === unit),
        aim,
      );
    }
    // The nearest unit keeps its plate in place.
    const rangeOf = (unit: Unit): number => unit.position.distanceTo(battle.player.position);
    stackPlates([...this.#tags].sort(([a], [b]) => rangeOf(a) - rangeOf(b)).map(([, tag]) => tag));
  }
}
