import { ShellSource } from "../flight/shell-source.js";
import { checkOptions, checkTeam } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import { DEFAULT_LIFETIME, SHELL_OPTIONS, shellSpecOf } from "../options/shell-options.js";
import type { Shell } from "../shells/shell.js";
import type { QueryContext } from "./query-context.js";
import type { AnyFireOptions } from "./shell-reader.js";

const ALLOWED = ["position", "velocity", "owner", "team", "ignore", ...SHELL_OPTIONS.keys];
const PREFIX = "shells.set: ";

/** Checks all of what `shells.set` is given, and returns the function that makes the change. */
export function readShellChange(queries: QueryContext, change: object): (shell: Shell) => void {
  const { space, scene } = queries.engine;
  checkOptions("shells.set", change, ALLOWED);
  const { position, velocity, owner, team, ignore } = change as AnyFireOptions;
  const place =
    position === undefined ? undefined : readVector("shells.set: position", position, space.dimensions, new Vec());
  const motion =
    velocity === undefined
      ? undefined
      : readVector("shells.set: velocity", velocity, space.dimensions, new Vec(), FASTEST_SPEED);
  const newOwner = owner === undefined ? undefined : queries.colliderOf("shells.set: owner", owner, true);
  const ignored = queries.ignored("shells.set: ignore", ignore);
  checkTeam("shells.set: team", team);
  const named = Object.keys(change).filter((key) => Object.hasOwn(SHELL_OPTIONS.table, key));
  const {
    lifetime = DEFAULT_LIFETIME,
    data,
    ...given
  } = named.length > 0 ? SHELL_OPTIONS.read(PREFIX, change, queries) : {};

  return (shell) => {
    const { source, spec, ball } = shell;
    if (place) ball.parabola.origin.copy(place);
    if (motion) ball.parabola.velocity.copy(motion);
    if (ignored.length > 0) shell.pass(ignored, Infinity);
    if ("data" in change) shell.data = data;
    if ("lifetime" in change) shell.expiresAt = shell.firedAt + lifetime;
    if ("owner" in change || "team" in change) {
      // One that changes hands is no longer its turret's, whose own parts it could otherwise never hit.
      const isKept = !("owner" in change);
      const side = "team" in change ? team : source.team;
      shell.source = new ShellSource(
        scene.teams,
        side,
        isKept ? source.owner : newOwner,
        isKept ? source.turret : undefined,
      );
    }
    const isChanged = (key: string): boolean => !SHELL_OPTIONS.isSame(key, spec.given, Reflect.get(given, key));
    const changed = named.filter((key) => key !== "data" && key !== "lifetime" && isChanged(key));
    if (changed.length === 0) return;
    const options: Record<string, unknown> = { ...spec.given };
    for (const key of changed) {
      if (key in given) options[key] = Reflect.get(given, key);
      else delete options[key];
    }
    shell.spec = shellSpecOf(options, queries);
  };
}
