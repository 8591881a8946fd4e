import { bears } from "../rules/director.js";
import type { Gun, Unit } from "../rules/unit.js";
import { Dial, HULL_PLAN } from "./dial.js";

const PALE = "#dfe6ea";

/** Green will fire, amber is loading, white is still turning, and red cannot bear or is knocked out. */
export function inkOf(gun: Gun): string {
  if (bears(gun)) return gun.status === "reloading" ? "#ffb62e" : "#9bf06a";
  return gun.status === "turning" ? PALE : "#ff5d43";
}

/** From 0 as it fires to 1 when it is loaded. */
export function loaded(gun: Gun): number {
  return Math.max(0, 1 - gun.reloadLeft / gun.reload);
}

/** Where each mount is drawn on the plan of the hull, and how large. */
const SEATS = [
  ...[0.56, 0.24, -0.24, -0.56].map((x) => ({ x, y: 0, size: 1 })),
  ...[-0.42, 0.42].map((y) => ({ x: 0, y, size: 0.7 })),
];
const CROSS = new Path2D("M-.11 -.11l.22 .22m0 -.22l-.22 .22");

/** The ship from above: each turret's arc, where it points and its state, and the rudder. */
export class TurretPlan {
  readonly dial = new Dial("turrets", "Turrets");

  draw({ mounts, guns, sailing }: Unit, viewBearing: number): void {
    const pen = this.dial.begin(viewBearing);
    if (!sailing) return;
    pen.rotate(-sailing.heading);
    pen.lineCap = "round";
    pen.save();
    pen.scale(0.86, 1.1);
    pen.fillStyle = "#56697a";
    pen.fill(HULL_PLAN);
    pen.restore();
    pen.strokeStyle = PALE;
    pen.lineWidth = 0.05;
    pen.stroke(new Path2D(`M-.84 0l-.12 ${0.16 * sailing.rudder}`));

    mounts.forEach(({ gun, isOut }, index) => {
      const { x, y, size } = SEATS[index];
      pen.save();
      pen.transform(size, 0, 0, size, x, y);
      // Flak with nothing in range is not at fault.
      const isAtEase = !isOut && !guns.includes(gun) && (gun.status === "idle" || gun.status === "out-of-range");
      pen.fillStyle = pen.strokeStyle = isAtEase ? PALE : inkOf(gun);
      if (isOut) pen.stroke(CROSS);
      else drawGun(pen, gun);
      pen.restore();
    });
  }
}

function drawGun(pen: CanvasRenderingContext2D, gun: Gun): void {
  const sector = (radius: number, from: number, to: number): void => {
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, radius, -from, -to, true);
    pen.fill();
  };
  pen.globalAlpha = 0.2;
  if (gun.arc) sector(0.36, gun.arc.from, gun.arc.to);
  pen.globalAlpha = 1;
  sector(0.12, 0, 1.999 * Math.PI * loaded(gun));
  pen.stroke(new Path2D(`M0 0l${0.33 * Math.cos(gun.localAngle)} ${-0.33 * Math.sin(gun.localAngle)}`));
}
