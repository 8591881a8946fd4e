import type { Scene } from "../bodies/scene.js";
import { DEFAULT_LIFETIME } from "../flight/lifetime.js";
import { ShellSource } from "../flight/shell-source.js";
import { checkNumber, checkOptions, checkTeam, refuse } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { ONE_INSTANT } from "../math/clock.js";
import type { Dimension } from "../options/dimension.js";
import { SHELL_OPTIONS, type ShellSpec, shellSpecOf } from "../options/shell-options.js";
import type { FireOptionsOf } from "../options/types.js";
import type { Shell } from "../shells/shell.js";
import type { QueryContext } from "./query-context.js";

export type AnyFireOptions = FireOptionsOf<Dimension, unknown, unknown>;

/** The options of `fire` that may differ from shell to shell. All the others make up its kind. */
const PER_SHELL = ["position", "velocity", "owner", "team", "ignore", "lifetime", "data"] as const;
/** A game mostly fires a few kinds over and over, so this many are remembered. */
const RECENT_KINDS = 8;

/** A past time that the world still knows of. Within rounding of now, it is now. */
export function checkPastTime(name: string, time: unknown, { start, history }: Scene): number {
  const earliest = Math.max(start - (history?.seconds ?? 0), history?.frames[0]?.start ?? start);
  if (Math.abs(checkNumber(name, time) - start) <= ONE_INSTANT) return start;
  if ((time as number) >= earliest - ONE_INSTANT && (time as number) < start) return Math.max(time as number, earliest);
  refuse(name, `within the world's history, from ${earliest} to ${start}`, time);
}

interface Kind {
  /** The options that it was given, in the order that they came. */
  readonly keys: readonly string[];
  readonly spec: ShellSpec;
}

/** Reads the options of `world.fire` or `world.trace` into a shell. */
export class ShellReader {
  readonly #call: string;
  readonly #allowed: readonly string[];
  /** The name to blame for each, made once so that firing builds no strings. */
  readonly #names: Record<(typeof PER_SHELL)[number], string>;
  readonly #queries: QueryContext;
  #recent: Kind[] = [];
  #source: ShellSource | undefined;

  constructor(call: "fire" | "trace", queries: QueryContext) {
    this.#call = call;
    this.#allowed = [...new Set([...PER_SHELL, ...SHELL_OPTIONS.keys, ...(call === "fire" ? ["time"] : [])])];
    this.#names = Object.fromEntries(PER_SHELL.map((key) => [key, `${call}: ${key}`])) as never;
    this.#queries = queries;
  }

  read(options: AnyFireOptions, shell: Shell): Shell {
    const queries = this.#queries;
    const names = this.#names;
    const { scene, space } = queries.engine;
    const { origin, velocity } = shell.ball.parabola;
    const target = isPlain(options) && isPlain(options.homing) ? options.homing?.target : undefined;
    const kind = target
      ? ({ ...options, homing: { ...options.homing, target: undefined } } as AnyFireOptions)
      : options;
    const spec = this.#recentSpec(kind) ?? this.#newSpec(kind);
    const { time, lifetime, ignore } = options;
    readVector(names.position, options.position, space.dimensions, origin);
    readVector(names.velocity, options.velocity, space.dimensions, velocity, FASTEST_SPEED);
    // A removed owner is fine: a wreck can still throw shrapnel.
    const owner = options.owner === undefined ? undefined : queries.colliderOf(names.owner, options.owner, true);
    const team = checkTeam(names.team, options.team) ?? owner?.team;
    if (!this.#source || this.#source.team !== team || this.#source.owner !== owner) {
      this.#source = new ShellSource(scene.teams, team, owner);
    }
    shell.reset(
      spec,
      this.#source,
      time === undefined ? scene.start : checkPastTime("fire: time", time, scene),
      lifetime === undefined
        ? DEFAULT_LIFETIME
        : SHELL_OPTIONS.options.lifetime.check(names.lifetime, lifetime, queries),
    ).data = options.data;
    if (target) shell.givenTarget = queries.colliderOf(`${this.#call}: homing.target`, target, true);
    if (ignore !== undefined) shell.pass(queries.ignored(names.ignore, ignore), Infinity);
    return shell;
  }

  clear(): void {
    this.#source = undefined;
    this.#recent = this.#recent.filter(({ spec }) => !spec.homing?.target);
  }

  #recentSpec(options: AnyFireOptions): ShellSpec | undefined {
    if (!isPlain(options)) return undefined;
    const recent = this.#recent;
    for (let index = 0; index < recent.length; index++) if (isOfKind(options, recent[index])) return recent[index].spec;
    return undefined;
  }

  #newSpec(options: AnyFireOptions): ShellSpec {
    const queries = this.#queries;
    checkOptions(this.#call, options, this.#allowed);
    const { lifetime: _lifetime, data: _data, ...given } = SHELL_OPTIONS.read(`${this.#call}: `, options, queries);
    const spec = shellSpecOf(given, queries);
    if (isPlain(options))
      this.#recent = [{ keys: Object.keys(options), spec }, ...this.#recent.slice(0, RECENT_KINDS - 1)];
    return spec;
  }
}

/** An object of a class may have getters, which a copy or a list of keys would miss. */
function isPlain(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function isOfKind(options: AnyFireOptions, { keys, spec }: Kind): boolean {
  let index = 0;
  for (const key in options) {
    if (key !== keys[index++]) return false;
    if (key === "position" || key === "velocity" || key === "lifetime" || key === "data") continue;
    if (key === "owner" || key === "team" || key === "ignore" || key === "time") continue;
    if (!SHELL_OPTIONS.isSame(key, spec.given, options[key as keyof AnyFireOptions])) return false;
  }
  return index === keys.length;
}
