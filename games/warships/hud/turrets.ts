import { bears } from "../rules/director.js";
import type { Gun, Unit } from "../rules/unit.js";
import { Dial, HULL_PLAN } from "./dial.js";

/** Green will fire, amber is loading, white is still turning, and red cannot bear. */
export function inkOf(gun: Gun): string {
  if (bears(gun)) return gun.status === "ready" ? "#9bf06a" : "#ffb62e";
  return gun.status === "turning" ? "#dfe6ea" : "#ff5d43";
}

/** From 0 as it fires to 1 when it is loaded. */
export function loaded(gun: Gun): number {
  return Math.max(0, 1 - gun.reloadLeft / gun.reload);
}

/** Where each turret is drawn along the plan of the hull. */
const SEATS = [0.56, 0.24, -0.24, -0.56];

/** The ship from above: each turret's arc, where it points and its state, and the rudder. */
export class TurretPlan {
  readonly dial = new Dial("turrets", "Turrets");

  draw({ guns, sailing }: Unit, viewBearing: number): void {
    const pen = this.dial.begin(viewBearing);
    if (!sailing) return;
    pen.rotate(-sailing.heading);
    pen.lineCap = "round";
    pen.save();
    pen.scale(0.86, 1.1);
    pen.fillStyle = "#56697a";
    pen.fill(HULL_PLAN);
    pen.restore();
    pen.strokeStyle = "#dfe6ea";
    pen.lineWidth = 0.05;
    pen.stroke(new Path2D(`M-.84 0l-.12 ${0.16 * sailing.rudder}`));

    guns.forEach((gun, index) => {
      const x = SEATS[index];
      const sector = (radius: number, from: number, to: number): void => {
        pen.beginPath();
        pen.moveTo(x, 0);
        pen.arc(x, 0, radius, -from, -to, true);
        pen.fill();
      };
      pen.fillStyle = pen.strokeStyle = inkOf(gun);
      pen.globalAlpha = 0.2;
      if (gun.arc) sector(0.36, gun.arc.from, gun.arc.to);
      pen.globalAlpha = 1;
      sector(0.12, 0, 1.999 * Math.PI * loaded(gun));
      pen.stroke(new Path2D(`M${x} 0l${0.33 * Math.cos(gun.localAngle)} ${-0.33 * Math.sin(gun.localAngle)}`));
    });
  }
}
