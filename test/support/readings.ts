import { pick, plain } from "./plain.js";

const names = (text) => text.split(/\s+/);
const WORLD = names("time seed history gravity wind");
const BODY = names(`id position rotation velocity parent root shell incoming data team layer health targetable cover
  enabled oneWay mirrored`);
const TURRET = names(`id data team mount shell arc turnRate range minRange tolerance reload burst magazine windUp
  barrelLength barrels spread lead inheritVelocity lob indirect spareAllies holdFire waitForAim elevationRate
  elevationLimits up enabled trigger angle localAngle elevation position direction muzzle target blockedBy aimPoint
  flightTime status reloadLeft ammo`);

/** A shape is read as its kind, because its fields are the engine's own. */
const shellOf = ({ shell }) =>
  shell.body ? { ...shell, body: { ...shell.body, shape: shell.body.shape?.kind } } : shell;

/** All that a game can read of a world, as JSON. */
export function readingsOf(world) {
  const shells = [];
  world.shells.forEach(({ id }) => void shells.push(world.shells.get(id)));
  const readings = {
    ...pick(world, WORLD),
    bodies: [...world.bodies].map((body) => ({ ...pick(body, BODY), shape: body.shape.kind })),
    turrets: [...world.turrets].map((turret) => ({ ...pick(turret, TURRET), shell: shellOf(turret) })),
    shells: shells.sort((a, b) => a.id - b.id),
  };
  return plain(readings, (number) => (Number.isFinite(number) ? number + 0 : String(number)));
}
