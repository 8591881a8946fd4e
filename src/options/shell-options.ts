import type { Collider } from "../bodies/collider.js";
import { type Cargo, ShellSpec } from "../flight/shell-spec.js";
import {
  checkBits,
  checkFlag,
  checkNumber,
  checkOptions,
  checkPositive,
  checkSize,
  checkWhole,
  orDefault,
} from "../input/checks.js";
import { LARGEST_LENGTH, MOST_BOUNCES } from "../input/limits.js";
import { type Context, checkShape } from "./context.js";
import type { Dimension, ShellOptions } from "./types.js";

export type AnyShellOptions = ShellOptions<unknown, Dimension, unknown>;

export const SHELL_OPTIONS = [
  "radius",
  "lifetime",
  "data",
  "damage",
  "fuse",
  "splash",
  "gravityScale",
  "drag",
  "homing",
  "pierce",
  "bounce",
  "restitution",
  "friction",
  "friendlyFire",
  "mask",
  "body",
] as const;

/** The name to blame for each option, made once so that firing builds no strings. */
export type ShellNames = Readonly<Record<(typeof SHELL_OPTIONS)[number], string>>;

export function shellNames(prefix: string): ShellNames {
  return Object.fromEntries(SHELL_OPTIONS.map((option) => [option, prefix + option])) as ShellNames;
}

/** More bodies than a shell can meet. */
const MOST_PIERCED = 0x3fffffff;
const MOST_DRAG = 1e3;
/** Radians a second. A faster turn is this one. */
const FASTEST_TURN = 1e3;

/** Fills in all of a spec that `fire` can give. */
export function readShellSpec(
  names: ShellNames,
  options: AnyShellOptions,
  context: Context,
  spec: ShellSpec,
): ShellSpec {
  const { radius, fuse, gravityScale, pierce, bounce, restitution, friendlyFire, mask } = options;
  const { damage, splash, drag, friction, homing, body } = options;
  spec.radius = radius === undefined ? 0 : checkSize(names.radius, radius);
  spec.reach = fuse === undefined ? spec.radius : Math.max(spec.radius, checkSize(names.fuse, fuse));
  spec.gravityScale = gravityScale === undefined ? 1 : checkNumber(names.gravityScale, gravityScale, -1e6, 1e6);
  spec.pierce = pierce === undefined ? 0 : Math.min(MOST_PIERCED, checkWhole(names.pierce, pierce, 0, Infinity));
  spec.bounce = bounce === undefined ? 0 : Math.min(MOST_BOUNCES, checkWhole(names.bounce, bounce, 0, Infinity));
  spec.restitution = restitution === undefined ? 1 : checkNumber(names.restitution, restitution, 0, 1);
  spec.friction = friction === undefined ? 0.5 : checkNumber(names.friction, friction, 0, 1e6);
  spec.friendlyFire = friendlyFire === undefined || checkFlag(names.friendlyFire, friendlyFire);
  spec.mask = mask === undefined ? -1 : checkBits(names.mask, mask) | 0;
  spec.damage = damage === undefined ? 1 : checkNumber(names.damage, damage, 0, 1e300);
  spec.splash = splash === undefined ? 0 : checkSize(names.splash, splash);
  spec.drag = drag === undefined ? 0 : checkNumber(names.drag, drag, 0, MOST_DRAG);
  spec.turnRate = homing === undefined ? 0 : readTurnRate(names.homing, homing);
  spec.cargo = body === undefined ? undefined : readCargo(names.body, body, context);
  return spec;
}

function readTurnRate(name: string, homing: NonNullable<AnyShellOptions["homing"]>): number {
  checkOptions(name, homing, ["turnRate", "target"]);
  return Math.min(FASTEST_TURN, checkPositive(`${name}.turnRate`, homing.turnRate, Infinity));
}

function readCargo(name: string, body: NonNullable<AnyShellOptions["body"]>, { space }: Context): Cargo {
  checkOptions(name, body, ["shape", "health", "layer", "data"]);
  return {
    data: body.data,
    shape: checkShape(`${name}.shape`, body.shape, space),
    health: checkPositive(`${name}.health`, orDefault(body.health, 1), Infinity),
    layer: checkBits(`${name}.layer`, orDefault(body.layer, 1)),
  };
}

export function readLifetime(names: ShellNames, { lifetime }: AnyShellOptions): number | undefined {
  return lifetime === undefined ? undefined : checkNumber(names.lifetime, lifetime, 0, LARGEST_LENGTH);
}

/** A target that has just been removed is fine: the shell flies on. */
export function readHomingTarget(
  names: ShellNames,
  { homing }: AnyShellOptions,
  context: Context,
): Collider | undefined {
  return homing?.target === undefined ? undefined : context.colliderOf(`${names.homing}.target`, homing.target, true);
}

/** Lets shells of one kind share a spec, as a game mostly fires a few kinds over and over. */
export class SpecPool {
  /** Read the options into this, and then call `share`. */
  readonly draft = new ShellSpec();
  readonly #recent: ShellSpec[] = [];
  #next = 0;

  share(): ShellSpec {
    const { draft } = this;
    const recent = this.#recent;
    for (let index = 0; index < recent.length; index++) if (recent[index].equals(draft)) return recent[index];
    const spec = Object.assign(new ShellSpec(), draft);
    recent[this.#next] = spec;
    this.#next = (this.#next + 1) % RECENT_KINDS;
    return spec;
  }
}

const RECENT_KINDS = 8;
