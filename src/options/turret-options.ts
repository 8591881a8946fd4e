import { BEAM_SPEED } from "../flight/shell-spec.js";
import {
  checkChoice,
  checkFlag,
  checkFunction,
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
import { FASTEST_SPEED, LARGEST_LENGTH, MOST_BARRELS, SHORTEST_INTERVAL } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { arcSpan, clamp, wrapAngle } from "../math/angles.js";
import type { Dimensions } from "../math/space.js";
import { FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { GunSpec } from "../turrets/gun.js";
import { type Context, checkCarrier } from "./context.js";
import { readHomingTarget, readLifetime, readShellSpec, SHELL_OPTIONS, shellNames } from "./shell-options.js";
import type { Arc, Dimension, ElevationOptionsOf, TurretOptionsOf } from "./types.js";

export type AnyTurretOptions = TurretOptionsOf<Dimension, unknown, never, unknown, unknown> &
  ElevationOptionsOf<Dimension>;

const IN_ANY_DIMENSION = [
  ...["shell", "position", "mount", "team", "arc", "angle", "turnRate", "range", "minRange", "tolerance", "reload"],
  ...["barrelLength", "spread", "burst", "barrels", "lead", "inheritVelocity", "lob", "priority", "holdFire"],
  ...["waitForAim", "data"],
];

export const TURRET_OPTIONS: Record<Dimensions, readonly string[]> = {
  2: IN_ANY_DIMENSION,
  3: [...IN_ANY_DIMENSION, "elevationRate", "elevationLimits", "up"],
};

/** Shell options that make no sense together. */
const CLASHES = [
  ["speed: Infinity", "homing"],
  ["speed: Infinity", "drag"],
  ["speed: Infinity", "body"],
  ["speed: Infinity", "airburst"],
  ["speed: Infinity", "overfly"],
  ["homing", "airburst"],
  ["homing", "overfly"],
];

const checkRate = (name: string, value: unknown): number => checkNumber(name, value, 0, Infinity);
const checkCone = (name: string, value: unknown): number => checkNumber(`${name}, in radians,`, value, 0, Math.PI);

/** Checks all of a turret's options. `prefix` goes before each one's name in an error. */
export function readGunSpec(
  prefix: string,
  options: AnyTurretOptions,
  context: Context,
  mayBeRemoved = false,
): GunSpec {
  const { mount, position, range, priority, burst, barrels } = options;
  const spec = new GunSpec();
  const read = <Key extends keyof GunSpec & keyof AnyTurretOptions>(
    key: Key,
    check: (name: string, value: unknown) => GunSpec[Key],
  ): void => {
    if (options[key] !== undefined) spec[key] = check(prefix + key, options[key]);
  };
  readShell(`${prefix}shell`, options.shell, context, spec);
  read("team", checkTeam);
  read("minRange", checkSize);
  read("range", (name) => (range === Infinity ? range : checkNumber(name, range, spec.minRange, LARGEST_LENGTH)));
  read("tolerance", checkCone);
  read("spread", checkCone);
  read("reload", (name, value) => checkNumber(name, value, SHORTEST_INTERVAL));
  read("barrelLength", checkSize);
  read("lead", (name, value) => checkChoice(name, value, [true, false, "learn"] as const));
  read("lob", (name, value) => checkChoice(name, value, [true, false, "auto"] as const));
  for (const flag of ["inheritVelocity", "holdFire", "waitForAim"] as const) read(flag, checkFlag);
  read("priority", (name) => checkFunction(name, priority));
  read("mount", (name) => checkCarrier(name, context.colliderOf(name, mount, mayBeRemoved)));
  if (position !== undefined) readVector(`${prefix}position`, position, context.space.dimensions, spec.position);
  if (burst !== undefined) readBurst(`${prefix}burst`, burst, spec);
  if (barrels !== undefined) {
    spec.barrels = Array.from(checkList(`${prefix}barrels`, barrels, 1, MOST_BARRELS), (offset, index) =>
      checkNumber(`${prefix}barrels[${index}]`, offset, -LARGEST_LENGTH, LARGEST_LENGTH),
    );
  }
  readTraverse(prefix, options, spec);
  const up = readElevation(prefix, options, spec);
  spec.options = keep(options, spec, up, context);
  return spec;
}

/** A frozen copy of the options, which shares nothing that the game could change later. */
function keep(options: AnyTurretOptions, spec: GunSpec, up: Vec | undefined, { space }: Context): GunSpec["options"] {
  const { shell, arc, burst, elevationLimits: limits } = options;
  const { homing, body } = shell;
  const frozen = <Value extends object>(value: Value): Value =>
    Object.freeze(Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined))) as Value;
  const pick = (from: object, keys: readonly string[]): object =>
    frozen(Object.fromEntries(keys.map((key) => [key, Reflect.get(from, key)])));
  return frozen({
    ...pick(options, TURRET_OPTIONS[space.dimensions]),
    shell: frozen({
      ...pick(shell, TURRET_SHELL_OPTIONS),
      homing: homing && pick(homing, ["turnRate", "target"]),
      body: body && pick(body, ["shape", "health", "layer", "data"]),
    }),
    position: options.position && frozen(space.vector(spec.position)),
    up: up && frozen(space.vector(up)),
    arc: arc && pick(arc, ["from", "to"]),
    burst: burst && pick(burst, ["count", "interval"]),
    elevationLimits: limits && pick(limits, ["min", "max"]),
    barrels: options.barrels && Object.freeze(spec.barrels),
  });
}

const TURRET_SHELL_OPTIONS = ["speed", ...SHELL_OPTIONS, "airburst", "overfly"];

function readShell(name: string, shell: AnyTurretOptions["shell"], context: Context, spec: GunSpec): void {
  checkOptions(name, shell, TURRET_SHELL_OPTIONS);
  const names = shellNames(`${name}.`);
  const isBeam = shell.speed === Infinity;
  spec.speed = isBeam ? BEAM_SPEED : checkPositive(`${name}.speed`, shell.speed, FASTEST_SPEED);
  readShellSpec(names, shell, context, spec.shell);
  spec.shell.airburst = checkFlag(`${name}.airburst`, orDefault(shell.airburst, false));
  spec.shell.overfly = checkFlag(`${name}.overfly`, orDefault(shell.overfly, false));
  spec.lifetime = readLifetime(names, shell);
  spec.homingTarget = readHomingTarget(names, shell, context);
  spec.shellData = shell.data;
  if (isBeam) Object.assign(spec.shell, { isBeam, gravityScale: 0 });
  const has = (option: string): boolean => (option === "speed: Infinity" ? isBeam : !!Reflect.get(shell, option));
  const clash = CLASHES.find((pair) => pair.every(has));
  if (clash) throw new RangeError(`${name} must not have both ${clash[0]} and ${clash[1]}`);
}

function readBurst(name: string, burst: NonNullable<AnyTurretOptions["burst"]>, spec: GunSpec): void {
  checkOptions(name, burst, ["count", "interval"]);
  const isAtOnce = burst.interval === 0;
  spec.burstCount = checkWhole(`${name}.count`, burst.count, 1, isAtOnce ? MOST_BARRELS : Number.MAX_VALUE);
  spec.burstInterval = isAtOnce
    ? 0
    : checkNumber(`${name}.interval, unless it is 0,`, burst.interval, SHORTEST_INTERVAL);
}

function readTraverse(prefix: string, { arc, angle, turnRate }: AnyTurretOptions, { traverse, rest }: GunSpec): void {
  traverse.turnRate = checkRate(`${prefix}turnRate`, orDefault(turnRate, traverse.turnRate));
  if (arc !== undefined) Object.assign(traverse, readArc(`${prefix}arc`, arc));
  const usual = traverse.allowsAngle(0) ? 0 : traverse.from + traverse.span / 2;
  const atRest = checkNumber(`${prefix}angle`, orDefault(angle, usual));
  if (!traverse.allowsAngle(atRest)) refuse(`${prefix}angle`, "inside the arc", atRest);
  rest.angle = wrapAngle(atRest);
}

function readArc(name: string, arc: Arc): { from: number; span: number } {
  checkOptions(name, arc, ["from", "to"]);
  const from = checkNumber(`${name}.from`, arc.from);
  const to = checkNumber(`${name}.to`, arc.to);
  if (Number.isInteger(from) && Number.isInteger(to) && Math.abs(to - from) > FULL_TURN) {
    throw new RangeError(`${name} must be in radians, but ${from} to ${to} looks like degrees; use degToRad`);
  }
  return { from: wrapAngle(from), span: arcSpan(from, to) };
}

/** Returns `up` as it was given. */
function readElevation(prefix: string, options: AnyTurretOptions, { traverse, rest, frame }: GunSpec): Vec | undefined {
  const { elevationRate, elevationLimits: limits = {} } = options;
  const { lowest, highest } = traverse;
  const name = `${prefix}elevationLimits`;
  if (elevationRate !== undefined) traverse.elevationRate = checkRate(`${prefix}elevationRate`, elevationRate);
  checkOptions(name, limits, ["min", "max"]);
  traverse.lowest = checkNumber(`${name}.min`, orDefault(limits.min, lowest), lowest, highest);
  traverse.highest = checkNumber(`${name}.max`, orDefault(limits.max, highest), traverse.lowest, highest);
  rest.elevation = clamp(0, traverse.lowest, traverse.highest);
  if (options.up === undefined) return undefined;

  const up = readVector(`${prefix}up`, options.up, 3, new Vec());
  if (up.length() === 0) refuse(`${prefix}up`, "a direction of some length", options.up, RangeError);
  // The shortest turn from +y. Straight down is half a turn about x, so that angle 0 stays +x.
  const { x, y, z } = up.clone().normalize();
  const length = Math.sqrt(z * z + x * x + (1 + y) * (1 + y));
  if (length < 1e-9) frame.set(1, 0, 0, 0);
  else frame.set(z / length, 0, -x / length, (1 + y) / length);
  return up;
}
