import type { Collider, Team } from "../collision/collider.js";
import { Stretch } from "../collision/flight.js";

/** Seconds. */
export const DEFAULT_LIFETIME = 10;

/** The shell options, checked and with their defaults filled in. */
export class ShellSpec {
  radius = 0;
  /** The larger of the radius and the fuse. */
  reach = 0;
  lifetime = DEFAULT_LIFETIME;
  gravityScale = 1;
  pierce = 0;
  bounce = 0;
  restitution = 1;
  friendlyFire = true;
  mask = -1;
  data: unknown;
}

/** A turret, as its shells know it. */
export interface Shooter {
  readonly handle: object;
  readonly mount: Collider | undefined;
}

/** The bodies that a shell has had to do with. Few shells have any. */
export interface Encounters {
  readonly pierced: Set<Collider>;
  /** They were hidden when they came in reach of the fuse. */
  readonly unsensed: Set<Collider>;
}

/** One shell, unpacked from the store to be worked on. */
export class Shell {
  id = 0;
  readonly spec = new ShellSpec();
  /** Its flight since the launch or the last rebound, and the part of it that is being swept. */
  readonly stretch = new Stretch();
  /** On the world's clock. */
  launchedAt = 0;
  expiresAt = 0;
  team: Team | undefined;
  owner: Collider | undefined;
  shooter: Shooter | undefined;
  rebounded = false;
  encounters: Encounters | undefined;
}

/** Whether a shell of this kind, team and owner collides with the body at all. */
export function canHit(spec: ShellSpec, team: Team | undefined, owner: Collider | undefined, body: Collider): boolean {
  if ((body.layer & spec.mask) === 0 || body === owner) return false;
  return spec.friendlyFire || team === undefined || body.team !== team;
}

/** Whether the body sets off the fuse of a shell of this team. */
export function isEnemy(team: Team | undefined, body: Collider): boolean {
  return body.team !== undefined && body.team !== team;
}
