import type { Collider } from "../bodies/collider.js";
import type { Team } from "../bodies/teams.js";
import { list, number } from "../codecs/codecs.js";
import { checkList, checkNumber, checkSize, checkTeam, checkWhole } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_BARRELS, SHORTEST_INTERVAL } from "../input/limits.js";
import { FULL_TURN } from "../math/trig.js";
import { ZERO } from "../math/vec.js";
import type { Dimension } from "./dimension.js";
import type { ELEVATION_TABLE } from "./elevation-options.js";
import {
  between,
  bodyOption,
  choiceOption,
  dataOption,
  flagOption,
  functionOption,
  type Given,
  numberOption,
  type Option,
  OptionGroup,
  option,
  type Resolved,
  required,
  type TableFor,
  vectorOption,
  wholeBetween,
} from "./option.js";
import { TURRET_SHELL, type TurretShell } from "./shell-options.js";

/**
 * Scores a body as a turret's target. It is declared as a method so that a turret with typed `data` is still a
 * `Turret`.
 */
export type Priority<Body, Turret> = {
  /** Higher is better. */
  score(body: Body, turret: Turret): number;
}["score"];

/** The angles from `from` to `to`, going in the positive direction. */
export interface Arc {
  /** Radians. */
  from: number;
  /** Radians. */
  to: number;
}

/** Several shots for each reload. */
export interface Burst {
  /** Shots in a burst. */
  count: number;
  /** Seconds between them: 0.001 or more, or 0 for up to 1,000 pellets at once. */
  interval: number;
}

/** A limited number of shots, and then a longer wait. */
export interface Magazine {
  /** Shots in a full one. Pellets that are fired together are one shot. */
  size: number;
  /** Seconds that it takes to refill, in place of the turret's `reload`. With `Infinity` it stays empty. */
  reload: number;
}

/** The options of `world.addTurret`. Angles are in radians. */
export interface TurretOptionsOf<D extends Dimension, Body, Turret, ShellData, TurretData = unknown> {
  /** Its speed, and the shell options. */
  shell: TurretShell<ShellData, D, Body>;
  /** The pivot, in the mount's frame if it has one. Default the origin. */
  position?: D["vector"] | undefined;
  /** The body that it stands on or in, which carries it and owns its shells. Default none. */
  mount?: Body | undefined;
  /** It picks its own targets among bodies of other teams. Default the mount's; with none it waits for orders. */
  team?: Team | undefined;
  /** The angles that it may point at, relative to the mount. Default all round. */
  arc?: Arc | undefined;
  /** Where it starts and rests, relative to the mount. Default 0, or the arc's middle if 0 is outside it. */
  angle?: number | undefined;
  /** Radians a second, relative to the mount. Default π/2; may be `Infinity`. */
  turnRate?: number | undefined;
  /** The furthest from the pivot that a shell may meet the target. Default the shell's reach; may be `Infinity`. */
  range?: number | undefined;
  /** The nearest to the pivot that a shell may meet the target. Default 0. */
  minRange?: number | undefined;
  /** The largest gap between barrel and aim at which it may fire. Default 2°. */
  tolerance?: number | undefined;
  /** Seconds from one shot, or a burst's last, to the next. Default 1. It starts loaded. */
  reload?: number | undefined;
  /** Default one shot for each reload. */
  burst?: Burst | undefined;
  /** Default none: it never runs out. */
  magazine?: Magazine | undefined;
  /** Seconds for which it must be on a shot, or have its trigger held, before it first fires. Default 0. */
  windUp?: number | undefined;
  /** From the pivot to the muzzle. Default 0. */
  barrelLength?: number | undefined;
  /** How far each barrel is to the right of the pivot. They fire in turn. Default `[0]`. */
  barrels?: ArrayLike<number> | undefined;
  /** The largest error each way, up to π. Default 0. */
  spread?: number | undefined;
  /** With false it treats the target as standing still. With `"learn"` it also learns the target's habits. Default true. */
  lead?: boolean | "learn" | undefined;
  /** Adds the mount's velocity to its shells, and measures `range` in the mount's frame. Default false. */
  inheritVelocity?: boolean | undefined;
  /** Under gravity, takes the high trajectory; with `"auto"`, only when the low one is blocked. Default false. */
  lob?: boolean | "auto" | undefined;
  /** With no direct shot, it takes one that arrives by rebounds, or that hurts by splash alone. Default false. */
  indirect?: boolean | undefined;
  /** With false it takes shots whose spread or splash could hurt its own side. Default true. */
  spareAllies?: boolean | undefined;
  /** It tracks, and does not fire. Default false. */
  holdFire?: boolean | undefined;
  /** Under `aimAt`, it fires only when the barrel is on the point. Default false. */
  waitForAim?: boolean | undefined;
  /**
   * The highest score wins among those that it can hit, and `-Infinity` forbids a body. It may read the world but not change it.
   * By default a turret keeps its target while it can hit it, and otherwise takes the nearest.
   */
  priority?: Priority<Body, Turret> | undefined;
  /** The game's own. */
  data?: TurretData | undefined;
}

const checkCone = (name: string, value: unknown): number => checkNumber(`${name}, in radians,`, value, 0, Math.PI);
const checkInterval = (name: string, value: unknown): number =>
  value === 0 ? 0 : checkNumber(`${name}, unless it is 0,`, value, SHORTEST_INTERVAL);

const BARRELS: Option<readonly number[]> = {
  fallback: Object.freeze([0]),
  check: (name, value) =>
    Object.freeze(
      Array.from(checkList(name, value as number[], 1, MOST_BARRELS), (offset, index) =>
        checkNumber(`${name}[${index}]`, offset, -LARGEST_LENGTH, LARGEST_LENGTH),
      ),
    ),
  resolve: (given) => given,
  equals: (given, value) =>
    Array.isArray(value) && value.length === given.length && given.every((offset, index) => offset === value[index]),
  codec: list(number(), 1, MOST_BARRELS),
};

export const TURRET_TABLE = {
  shell: TURRET_SHELL,
  position: vectorOption(ZERO),
  mount: bodyOption((name, value, context) => checkCarrier(name, context.colliderOf(name, value))),
  team: option(undefined, checkTeam),
  arc: new OptionGroup({
    from: required(numberOption(0, between(-Number.MAX_VALUE))),
    to: required(numberOption(0, between(-Number.MAX_VALUE))),
  } satisfies TableFor<Arc>),
  angle: numberOption(undefined, between(-Number.MAX_VALUE)),
  turnRate: numberOption(Math.PI / 2, between(0, Infinity)),
  range: numberOption(undefined, (name, value) => (value === Infinity ? value : checkSize(name, value))),
  minRange: numberOption(0, checkSize),
  tolerance: numberOption(Math.PI / 90, checkCone),
  reload: numberOption(1, between(SHORTEST_INTERVAL)),
  burst: new OptionGroup({
    count: required(numberOption(1, wholeBetween(1, Number.MAX_VALUE))),
    interval: required(numberOption(0, checkInterval)),
  } satisfies TableFor<Burst>),
  magazine: new OptionGroup({
    size: required(numberOption(1, wholeBetween(1, LARGEST_LENGTH))),
    reload: required(numberOption(1, between(SHORTEST_INTERVAL, Infinity))),
  } satisfies TableFor<Magazine>),
  windUp: numberOption(0, checkSize),
  barrelLength: numberOption(0, checkSize),
  barrels: BARRELS,
  spread: numberOption(0, checkCone),
  lead: choiceOption([true, false, "learn"]),
  inheritVelocity: flagOption(false),
  lob: { ...choiceOption([true, false, "auto"]), fallback: false as boolean | "auto" },
  indirect: flagOption(false),
  spareAllies: flagOption(true),
  holdFire: flagOption(false),
  waitForAim: flagOption(false),
  priority: functionOption<(body: never, turret: never) => unknown>(),
  data: dataOption("turret"),
} satisfies TableFor<TurretOptionsOf<Dimension, never, never, never>>;

/** The options of a turret in either dimension. A 2D turret has none of the 3D ones, so they read as `undefined`. */
export type TurretTable = typeof TURRET_TABLE & typeof ELEVATION_TABLE;
export type GivenTurret = Given<TurretTable>;
export type ResolvedTurret = Resolved<TurretTable>;

/** A body that a part or a turret may ride on. */
export function checkCarrier(name: string, body: Collider): Collider {
  if (body.kind === "shellBody") throw new RangeError(`${name} must not be the body of a shell`);
  return body;
}

/** The checks that involve two options, or two fields of one. `prefix` goes before each one's name in an error. */
export function checkTogether(prefix: string, options: ResolvedTurret): void {
  const { range, minRange, burst, arc } = options;
  if (range !== undefined && range < Infinity) checkNumber(`${prefix}range`, range, minRange, LARGEST_LENGTH);
  if (burst?.interval === 0) checkWhole(`${prefix}burst.count`, burst.count, 1, MOST_BARRELS);

  if (arc && Number.isInteger(arc.from) && Number.isInteger(arc.to) && Math.abs(arc.to - arc.from) > FULL_TURN) {
    throw new RangeError(
      `${prefix}arc must be in radians, but ${arc.from} to ${arc.to} looks like degrees; use degToRad`,
    );
  }
}
