import { POSITION } from "../bodies/body-table.js";
import type { Scene } from "../bodies/scene.js";
import { DEFAULT_LIFETIME } from "../flight/shell-spec.js";
import { Source } from "../flight/source.js";
import { checkNumber, checkOptions, checkTeam, refuse } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { ONE_INSTANT } from "../math/clock.js";
import { Vec } from "../math/vec.js";
import {
  readHomingTarget,
  readLifetime,
  readShellSpec,
  SHELL_OPTIONS,
  SpecPool,
  shellNames,
} from "../options/shell-options.js";
import type { Dimension, FireOptionsOf } from "../options/types.js";
import { FRESH, type Shell } from "../shells/shell.js";
import type { Desk } from "./desk.js";

export type AnyFireOptions = FireOptionsOf<Dimension, unknown, unknown>;

const OPTIONS = ["position", "velocity", ...SHELL_OPTIONS, "owner", "team"];

/** A past time that the world still knows of. Within rounding of now, it is now. */
export function checkPastTime(name: string, time: unknown, { start, history }: Scene): number {
  const earliest = Math.max(start - (history?.seconds ?? 0), history?.frames[0]?.start ?? start);
  if (Math.abs(checkNumber(name, time) - start) <= ONE_INSTANT) return start;
  if ((time as number) >= earliest - ONE_INSTANT && (time as number) < start) return Math.max(time as number, earliest);
  refuse(name, `within the world's history, from ${earliest} to ${start}`, time);
}

/** Reads the options of `world.fire` or `world.trace` into a shell. */
export class ShellReader {
  readonly #call: string;
  readonly #allowed: readonly string[];
  readonly #names;
  readonly #desk: Desk;
  readonly #specs = new SpecPool();
  #source: Source;

  constructor(call: "fire" | "trace", desk: Desk) {
    const prefix = `${call}: `;
    const [position, velocity, owner, team] = ["position", "velocity", "owner", "team"].map((name) => prefix + name);
    this.#call = call;
    this.#allowed = call === "fire" ? [...OPTIONS, "time"] : OPTIONS;
    this.#names = { ...shellNames(prefix), position, velocity, owner, team };
    this.#desk = desk;
    this.#source = new Source(desk.engine.scene.teams);
  }

  read(options: AnyFireOptions, shell: Shell): Shell {
    const desk = this.#desk;
    const names = this.#names;
    const { scene, space } = desk.engine;
    const { origin, velocity } = shell.ball.parabola;
    checkOptions(this.#call, options, this.#allowed);
    const { time, homing } = options;
    readVector(names.position, options.position, space.dimensions, origin);
    readVector(names.velocity, options.velocity, space.dimensions, velocity, FASTEST_SPEED);
    readShellSpec(names, options, desk, this.#specs.draft);
    // A removed owner is fine: a wreck can still throw shrapnel.
    const owner = options.owner === undefined ? undefined : desk.colliderOf(names.owner, options.owner, true);
    const team = checkTeam(names.team, options.team) ?? owner?.team;
    if (this.#source.team !== team || this.#source.owner !== owner) this.#source = new Source(scene.teams, team, owner);

    shell.spec = this.#specs.share();
    shell.source = this.#source;
    shell.data = options.data;
    shell.launchedAt = time === undefined ? scene.start : checkPastTime("fire: time", time, scene);
    shell.expiresAt = shell.launchedAt + (readLifetime(names, options) ?? DEFAULT_LIFETIME);
    shell.progress = FRESH;
    if (homing === undefined) return shell;

    const target = readHomingTarget(names, options, desk) ?? refuse(`${names.homing}.target`, "a body", undefined);
    // It has missed once it has had twice the time to turn right round and get there.
    const chase =
      target.read(POSITION, new Vec()).distanceTo(origin) / velocity.length() + Math.PI / shell.spec.turnRate;
    shell.update({ target, victim: target.victim, missesAt: shell.launchedAt + (2 * chase || 0) });
    return shell;
  }
}
