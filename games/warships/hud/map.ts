import type { Battle } from "../rules/battle.js";
import { CHART_RADIUS } from "../rules/chart.js";
import { Dial, HULL_PLAN } from "./dial.js";

/** Metres from the player's ship to the rim. */
const REACH = 1300;
const INKS = { player: "#ffffff", blue: "#62b4ff", red: "#ff5d43", missile: "#ffe14a" };

/** The waters round the player's ship. An enemy that is farther off shows at the rim. */
export class SmallMap {
  readonly dial = new Dial("map", "Map");

  draw({ mission, units, player, missiles }: Battle, viewBearing: number, halfView: number): void {
    const pen = this.dial.begin(viewBearing);
    const here = player.position;
    pen.scale(1 / REACH, 1 / REACH);
    pen.fillStyle = "#ffffff20";
    pen.moveTo(0, 0);
    pen.arc(0, 0, player.type.armament.range, -viewBearing - halfView, -viewBearing + halfView);
    pen.fill();

    pen.translate(-here.x, -here.z);
    pen.lineCap = "round";
    pen.strokeStyle = "#8c9c66";
    for (const { from, to, radius } of mission.islands) {
      pen.lineWidth = 2 * radius;
      pen.stroke(new Path2D(`M${from.x} ${from.z}L${to.x} ${to.z}`));
    }
    pen.lineWidth = 22;
    pen.strokeStyle = "#ffffff50";
    pen.beginPath();
    pen.arc(0, 0, CHART_RADIUS, 0, 2 * Math.PI);
    pen.stroke();

    pen.fillStyle = INKS.missile;
    for (const { position } of missiles) pen.fillRect(position.x - 35, position.z - 35, 70, 70);

    for (const unit of units.filter(({ alive }) => alive)) {
      const { x, z } = unit.position
        .clone()
        .sub(here)
        .clampLength(0, REACH * 0.92)
        .add(here);
      pen.save();
      pen.translate(x, z);
      pen.fillStyle = INKS[unit === player ? "player" : unit.team];
      if (unit.sailing) {
        pen.rotate(-unit.sailing.heading);
        pen.scale(70 + unit.sailing.handling.length * 0.6, 240);
        pen.fill(HULL_PLAN);
      } else pen.fillRect(-65, -65, 130, 130);
      pen.restore();
    }
  }
}
