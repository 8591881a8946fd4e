import type { Collider } from "../bodies/collider.js";
import type { Team, Teams } from "../bodies/teams.js";
import type { ShellSpec } from "./shell-spec.js";

/** A turret, as its shells know it. */
export interface Launcher {
  readonly handle: object;
  /** The frame that its parts ride on, if it has any. */
  readonly house: Collider | undefined;
}

/** Who fired a shell, which decides whom it can hit. */
export class Source {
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

  /** Whether the body is a member of the whole that fired. */
  owns(body: Collider): boolean {
    return body.whole === (this.owner ?? this.turret?.house)?.whole;
  }

  /** Whether a shell of this kind collides with the body at all. A salvo of missiles does not shoot itself down. */
  canHit(spec: ShellSpec, body: Collider): boolean {
    if ((body.layer & spec.mask) === 0 || this.owns(body)) return false;
    if (body.shell > 0 && body.firedBy && body.firedBy === (this.owner ?? this.turret)) return false;
    return (spec.friendlyFire && body.shell === 0) || !this.isFriend(body);
  }
}
