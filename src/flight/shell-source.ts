import type { Collider } from "../bodies/collider.js";
import type { Team, Teams } from "../bodies/teams.js";
import type { ShellSpec } from "../options/shell-options.js";

/** A turret, as its shells know it. */
export interface Launcher {
  readonly handle: object;
  /** The frame that its parts ride on, if it has any. */
  readonly turretFrame: Collider | undefined;
}

/**
 * Who fired a shell, which decides whom it can hit.
 * @opaque
 */
export class ShellSource {
  readonly teams: Teams;
  readonly team: Team | undefined;
  readonly owner: Collider | undefined;
  readonly turret: Launcher | undefined;

  constructor(teams: Teams, team?: Team, owner?: Collider, turret?: Launcher) {
    this.teams = teams;
    this.team = team;
    this.owner = owner;
    this.turret = turret;
  }

  isFriend(body: Collider): boolean {
    return this.teams.areFriends(this.team, body.team);
  }

  isEnemy(body: Collider): boolean {
    return body.team !== undefined && !this.isFriend(body);
  }

  /** Whether the body is in the same assembly as the body or the turret that fired. */
  owns(body: Collider): boolean {
    return body.assembly === (this.owner ?? this.turret?.turretFrame)?.assembly;
  }

  /** Whether a shell of this kind collides with the body at all. A salvo of missiles does not shoot itself down. */
  canHit(spec: ShellSpec, body: Collider): boolean {
    if ((body.layer & spec.mask) === 0 || this.owns(body)) return false;
    const isShell = body.kind === "shellBody";
    if (isShell && body.firedBy && body.firedBy === (this.owner ?? this.turret)) return false;
    return (spec.friendlyFire && !isShell) || !this.isFriend(body);
  }

  /** Whether a gun or a missile may pick the body by itself. */
  canPick(spec: ShellSpec, body: Collider): boolean {
    return body.inPlay && body.targetable && body.root.targetable && this.isEnemy(body) && this.canHit(spec, body);
  }
}
