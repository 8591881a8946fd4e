import { DEFAULT_LIFETIME } from "../flight/lifetime.js";
import { ShellSource } from "../flight/shell-source.js";
import { checkOptions, checkTeam } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import { SHELL_OPTIONS, shellSpecOf } from "../options/shell-options.js";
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
  const place = position === undefined ? undefined : readVector("shells.set: position", position, space.dimensions);
  const motion =
    velocity === undefined
      ? undefined
      : readVector("shells.set: velocity", velocity, space.dimensions, new Vec(), FASTEST_SPEED);
  const newOwner = owner === undefined ? undefined : queries.colliderOf("shells.set: owner", owner, true);
  const ignored = queries.ignored("shells.set: ignore", ignore);
  checkTeam("shells.set: team", team);
  const named = SHELL_OPTIONS.keysIn(change);
  const given = named.length > 0 ? SHELL_OPTIONS.read(PREFIX, change, queries) : {};
  // These two belong to the one shell, and the others to its kind.
  const { lifetime = DEFAULT_LIFETIME, data } = given;
  const ofKind = named.filter((key) => key !== "data" && key !== "lifetime");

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
    const changed = SHELL_OPTIONS.changedKeys(ofKind, spec.given, given);
    if (changed.length > 0)
      shell.spec = shellSpecOf(SHELL_OPTIONS.change(PREFIX, changed, spec.given, given, queries), queries);
  };
}
