import { shapePlace } from "../codecs/codecs.js";
import { checkBits, checkPositive, checkSize } from "../input/checks.js";
import { FASTEST_SPEED, LARGEST_LENGTH, MOST_BOUNCES, SHORTEST_INTERVAL } from "../input/limits.js";
import { assign } from "../math/assign.js";
import type { Dimension } from "./dimension.js";
import {
  between,
  bodyOption,
  capped,
  checkShape,
  dataOption,
  flagOption,
  type Given,
  numberOption,
  type Option,
  type OptionContext,
  OptionGroup,
  option,
  positive,
  type Resolved,
  required,
  type TableFor,
  wholeBetween,
} from "./option.js";

/** How a shell steers. */
export interface HomingOf<Body> {
  /** Radians a second; may be `Infinity`. */
  turnRate: number;
  /** What it steers to meet. Default: the turret's target, or else the nearest enemy. */
  target?: Body | undefined;
  /** With true it takes the nearest enemy whenever its target is gone. Default false: it flies on. */
  retarget?: boolean | undefined;
}

/** How a rocket speeds up. */
export interface Thrust {
  /** Along its flight, in units a second squared. */
  acceleration: number;
  /** The motor pushes only while the shell is slower than this. */
  maxSpeed: number;
}

/** The body that a shell carries, with its +x along the flight. */
export interface ShellBodyOf<D extends Dimension> {
  /** What it looks like to other shells. */
  shape: D["shape"];
  /** Default 1. */
  health?: number | undefined;
  /** Bits, matched against other shells' `mask`. Default 1. */
  layer?: number | undefined;
  /** The body's `data`. Give it one if a `priority` or a hit handler reads the `data` of every body. */
  data?: unknown;
}

/** What a shell is like. Lengths are in the game's own unit. */
export interface ShellOptions<ShellData = unknown, D extends Dimension = never, Body = never> {
  /** It hits any body that its centre comes this close to. Default 0. */
  radius?: number | undefined;
  /** The proximity fuse: like `radius`, but only for bodies of another team, and not through scenery. Default 0. */
  fuse?: number | undefined;
  /** What a hit takes off a body's `health`. Default 1. */
  damage?: number | undefined;
  /** Where it ends, bodies this near and not covered take its damage, which falls to 0 at the edge. Default 0. */
  splash?: number | undefined;
  /** Seconds from its launch until it expires. Default 10, or from a turret twice the planned flight if that is longer. */
  lifetime?: number | undefined;
  /** The share of the world's gravity that pulls it. Default 1. */
  gravityScale?: number | undefined;
  /** It is slowed by `drag` times the square of its speed through the air, up to 1,000. Default 0. */
  drag?: number | undefined;
  /** It speeds up along its flight. Default none. */
  thrust?: Thrust | undefined;
  /** Radians a second by which its velocity turns, the way that a turret's `angle` grows, up to ±100. Default 0. */
  curve?: number | undefined;
  /** It steers toward a body. Default none. */
  homing?: HomingOf<Body> | undefined;
  /** How many hits on bodies with a team it goes on after. Default 0; may be `Infinity`. */
  pierce?: number | undefined;
  /** Seconds after which it can hit a body that it has pierced again. Default `Infinity`. */
  rehit?: number | undefined;
  /** How many times it rebounds from scenery. Default 0; anything above 100,000 counts as 100,000. */
  bounce?: number | undefined;
  /** The share of its speed into a surface that a rebound gives back, from 0 to 1. Default 1. */
  restitution?: number | undefined;
  /** While it slides, it is slowed by this share of the gravity that presses it on the surface. Default 0.5. */
  friction?: number | undefined;
  /** With one, guns pick it and shells hit it, and it expires when that is killed. Default none. */
  body?: ShellBodyOf<D> | undefined;
  /** With false it passes through its own team. Default true. */
  friendlyFire?: boolean | undefined;
  /** The layers that it can hit, as bits. Default all. */
  mask?: number | undefined;
  /** The game's own, handed back in events. */
  data?: ShellData | undefined;
}

/** What a turret fires. */
export interface TurretShell<ShellData = unknown, D extends Dimension = never, Body = never>
  extends ShellOptions<ShellData, D, Body> {
  /** At the muzzle, in units a second. `Infinity` makes it a beam, which ends at the turret's `range`. */
  speed: number;
  /** The gun may fire at any speed from this up to `speed`, and takes the least that gives a clear shot. */
  minSpeed?: number | undefined;
  /** It expires at the aim point. Default false. */
  airburst?: boolean | undefined;
  /** It touches nothing on the way to the aim point. Default false. */
  overfly?: boolean | undefined;
}

/** Makes it a type error to give a turret's whole `shell` to `world.fire` or `shells.set`. */
export interface NoTurretShellOptions {
  /** Only a turret's shell has one. Give a `velocity`. */
  speed?: never;
}

/** Radians a second. A faster `curve` would take too many parabolas to fly, and a faster homing turn changes nothing. */
const FASTEST_CURVE = 100;
const FASTEST_HOMING = 1e3;

const SHELL_TABLE = {
  radius: numberOption(0, checkSize),
  fuse: numberOption(0, checkSize),
  damage: numberOption(1, between(0, 1e300)),
  splash: numberOption(0, checkSize),
  lifetime: numberOption(undefined, between(0, LARGEST_LENGTH)),
  gravityScale: numberOption(1, between(-1e6, 1e6)),
  drag: numberOption(0, between(0, 1e3)),
  thrust: new OptionGroup({
    acceleration: required(numberOption(0, checkSize)),
    maxSpeed: required(numberOption(0, positive(FASTEST_SPEED))),
  } satisfies TableFor<Thrust>),
  curve: numberOption(0, between(-FASTEST_CURVE, FASTEST_CURVE)),
  homing: new OptionGroup({
    turnRate: required(capped(numberOption(0, positive(Infinity)), FASTEST_HOMING)),
    // A target that has just been removed is fine: the shell flies on.
    target: bodyOption((name, value, context) => context.colliderOf(name, value, true)),
    retarget: flagOption(false),
  } satisfies TableFor<HomingOf<never>>),
  pierce: numberOption(0, wholeBetween(0, Infinity)),
  rehit: numberOption(Infinity, between(SHORTEST_INTERVAL, Infinity)),
  bounce: capped(numberOption(0, wholeBetween(0, Infinity)), MOST_BOUNCES),
  restitution: numberOption(1, between(0, 1)),
  friction: numberOption(0.5, between(0, 1e6)),
  body: new OptionGroup({
    shape: required(option(undefined, checkShape, shapePlace)),
    health: numberOption(1, positive(Infinity)),
    layer: numberOption(1, checkBits),
    data: dataOption("body"),
  } satisfies TableFor<ShellBodyOf<never>>),
  friendlyFire: flagOption(true),
  mask: numberOption(-1, checkBits),
  data: dataOption("shell"),
} satisfies TableFor<ShellOptions>;

/** The options of any shell, and those of a turret's. */
export const SHELL_OPTIONS = new OptionGroup(SHELL_TABLE);
const TURRET_SHELL_OPTIONS = new OptionGroup({
  speed: required(
    numberOption(0, (name, value) => (value === Infinity ? value : checkPositive(name, value, FASTEST_SPEED))),
  ),
  minSpeed: numberOption(undefined, positive(FASTEST_SPEED)),
  airburst: flagOption(false),
  overfly: flagOption(false),
  ...SHELL_TABLE,
} satisfies TableFor<TurretShell>);

export type GivenShell = Given<typeof TURRET_SHELL_OPTIONS.options>;

/** A kind of shell: its options with their defaults filled in, and what follows from them. Many shells share one. */
export type ShellSpec = Resolved<typeof TURRET_SHELL_OPTIONS.options> & {
  readonly given: GivenShell;
  /**
   * A `"ballistic"` shell follows one parabola. A `"stepped"` one has drag, thrust, a curve or homing, and follows a
   * chain of them. A `"beam"` is a ray through bodies that stand still: it takes no time, and its age is a distance.
   */
  readonly flight: "ballistic" | "stepped" | "beam";
  /** The larger of the radius and the fuse. */
  readonly hitRadius: number;
};

export function shellSpecOf(given: GivenShell, context: OptionContext): ShellSpec {
  const options = TURRET_SHELL_OPTIONS.resolve(given, context);
  const { speed, drag, thrust, curve, homing, radius, fuse } = options;
  const flight = speed === Infinity ? "beam" : drag > 0 || thrust || curve !== 0 || homing ? "stepped" : "ballistic";
  // With the spread last, V8 gives all specs one fixed layout. `Object.assign` would make each a hash table.
  const spec: ShellSpec = { given, flight, hitRadius: Math.max(radius, fuse), ...options };
  return flight === "beam" ? assign(spec, { gravityScale: 0, restitution: 1, rehit: Infinity }) : spec;
}

/** Options that cannot be combined with a beam, or with homing. */
const NOT_FOR_BEAMS = ["homing", "drag", "thrust", "curve", "body", "airburst", "overfly", "minSpeed"] as const;
const NOT_FOR_HOMING = ["airburst", "overfly"] as const;

/** A turret's `shell`. */
export const TURRET_SHELL: Option<GivenShell, ShellSpec> = required({
  fallback: undefined,
  check(name, value, context): GivenShell {
    const given = TURRET_SHELL_OPTIONS.check(name, value, context);
    const refuseAny = (first: string, keys: readonly (keyof GivenShell)[]): void => {
      const clash = keys.find((key) => given[key]);
      if (clash) throw new RangeError(`${name} must not have both ${first} and ${clash}`);
    };
    if (given.speed === Infinity) refuseAny("speed: Infinity", NOT_FOR_BEAMS);
    if (given.homing) refuseAny("homing", NOT_FOR_HOMING);
    if (given.minSpeed) checkPositive(`${name}.minSpeed`, given.minSpeed, given.speed as number);
    return given;
  },
  resolve: shellSpecOf,
  equals: (given, value) => TURRET_SHELL_OPTIONS.equals(given, value),
  codec: TURRET_SHELL_OPTIONS.codec,
});
