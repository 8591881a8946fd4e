import {
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkPositive,
  checkSize,
  checkTeam,
  checkWhole,
  orDefault,
  refuse,
} from "../input/checks.js";
import { FASTEST_SPEED, LARGEST_LENGTH, SHORTEST_INTERVAL } from "../input/limits.js";
import { wrapAngle } from "../math/angles.js";
import { FULL_TURN } from "../math/trig.js";
import { ShellSpec } from "../shells/shell.js";
import type { Gun } from "../turrets/gun.js";
import { arcSpan } from "../turrets/traverse.js";
import type { Arc, Dimension, TurretOptionsOf, TurretShell } from "./options.js";
import { readShellOptions, SHELL_OPTIONS, shellNames } from "./shell-options.js";

export const TURRET_OPTIONS = [
  "shell",
  "position",
  "mount",
  "team",
  "arc",
  "angle",
  "turnRate",
  "range",
  "minRange",
  "tolerance",
  "reload",
  "barrelLength",
  "spread",
  "burst",
  "barrels",
  "lead",
  "inheritVelocity",
  "lob",
  "priority",
];

const MOST_BARRELS = 1000;

export function checkRate(name: string, value: unknown): number {
  return checkNumber(name, value, 0, Infinity);
}

export function checkInterval(name: string, value: unknown): number {
  return checkNumber(name, value, SHORTEST_INTERVAL);
}

export function checkCone(name: string, value: unknown): number {
  return checkNumber(`${name}, in radians,`, value, 0, Math.PI);
}

export function checkRange(name: string, value: unknown, gun: Gun): number | undefined {
  if (value === undefined || value === Infinity) return value;
  return checkNumber(name, value, gun.minRange, LARGEST_LENGTH);
}

/** Checks all of it before changing the gun. */
export function loadShell(name: string, shell: TurretShell, gun: Gun): void {
  checkOptions(name, shell, ["speed", ...SHELL_OPTIONS]);
  const speed = checkPositive(`${name}.speed`, shell.speed, FASTEST_SPEED);
  gun.shell = readShellOptions(shellNames(`${name}.`), shell, new ShellSpec());
  gun.speed = speed;
  gun.fixedLifetime = shell.lifetime !== undefined;
}

/** Reads the options that are plain numbers and flags, and the same in 2D and 3D. */
export function configure(
  gun: Gun,
  options: Omit<TurretOptionsOf<Dimension, unknown, unknown, unknown>, "priority">,
): void {
  const { traverse } = gun;
  const { burst, barrels } = options;
  loadShell("addTurret: shell", options.shell, gun);
  gun.ownTeam = checkTeam("addTurret: team", options.team);
  traverse.turnRate = checkRate("addTurret: turnRate", orDefault(options.turnRate, traverse.turnRate));
  gun.minRange = checkSize("addTurret: minRange", orDefault(options.minRange, 0));
  gun.range = checkRange("addTurret: range", options.range, gun);
  gun.tolerance = checkCone("addTurret: tolerance", orDefault(options.tolerance, gun.tolerance));
  gun.reload = checkInterval("addTurret: reload", orDefault(options.reload, gun.reload));
  gun.barrelLength = checkSize("addTurret: barrelLength", orDefault(options.barrelLength, 0));
  gun.spread = checkCone("addTurret: spread", orDefault(options.spread, 0));
  gun.lead = checkFlag("addTurret: lead", orDefault(options.lead, true));
  gun.inheritVelocity = checkFlag("addTurret: inheritVelocity", orDefault(options.inheritVelocity, false));
  gun.lob = checkFlag("addTurret: lob", orDefault(options.lob, false));
  if (burst !== undefined) {
    checkOptions("addTurret: burst", burst, ["count", "interval"]);
    gun.burstCount = checkWhole("addTurret: burst.count", burst.count, 1, Number.MAX_VALUE);
    gun.burstInterval = checkInterval("addTurret: burst.interval", burst.interval);
  }
  if (barrels !== undefined) {
    gun.barrels = Array.from(checkList("addTurret: barrels", barrels, 1, MOST_BARRELS), (offset, index) =>
      checkNumber(`addTurret: barrels[${index}]`, offset, -LARGEST_LENGTH, LARGEST_LENGTH),
    );
  }
  if (options.arc !== undefined) setArc(gun, options.arc);
  const middle = traverse.from + traverse.span / 2;
  const angle = checkNumber("addTurret: angle", orDefault(options.angle, traverse.allowsAngle(0) ? 0 : middle));
  if (!traverse.allowsAngle(angle)) refuse("addTurret: angle", "inside the arc", angle);
  gun.rest.angle = wrapAngle(angle);
}

function setArc({ traverse }: Gun, arc: Arc): void {
  checkOptions("addTurret: arc", arc, ["from", "to"]);
  const from = checkNumber("addTurret: arc.from", arc.from);
  const to = checkNumber("addTurret: arc.to", arc.to);
  if (Number.isInteger(from) && Number.isInteger(to) && Math.abs(to - from) > FULL_TURN) {
    throw new RangeError(`addTurret: arc must be in radians, but ${from} to ${to} looks like degrees; use degToRad`);
  }
  traverse.from = wrapAngle(from);
  traverse.span = arcSpan(from, to);
}
