import type { Dimension } from "../../index.js";
import { checkFlag, checkOptions } from "../../input/checks.js";
import { arcSpan, positiveTurn } from "../../math/angles.js";
import { type AnyBody, type AnyTurret, type Options, turretUnder } from "../core.js";
import { lineage } from "../face.js";
import { splitOptions } from "../refusals.js";
import type { Pose } from "../space.js";
import { GunLink, isCarried } from "./gun-link.js";
import type { Links } from "./links.js";
import { find, resolve } from "./lookup.js";
import { addStand, groundOf, isStand, linkStand } from "./stand.js";

/** Adds a turret where the gun's art is, pointing as that does. */
export function addTurret<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  gun: unknown,
  options: unknown,
): AnyTurret<D> {
  const { face, world } = links;
  const thing = checkFree(links, "addTurret", gun);
  const [artOptions, { mount: named, ...given }] = splitOptions("addTurret", options, face.artOptions);
  const body =
    named === undefined
      ? nearestBody(links, thing)
      : (resolve(links, "addTurret: its mount", named, false) as AnyBody<D>);
  const ground = groundOf(links, thing);
  // A `position` with no mount is in the world.
  const needsStand = !body && given.position === undefined && !face.space.isSameTurn(ground, face.space.origin);
  const frame = needsStand ? ground : links.frameOf(body);
  const art = face.gunArt(gun, { ...artOptions, up: given.up }, frame, baseOf(links, thing));

  const drawnOn = (mount: Pose<D>): Options => {
    const { angle, ...drawn } = art.settings(mount, isCarried(links, thing, body));
    const settings = typeof angle === "number" && allows(given.arc, angle) ? { ...drawn, angle } : drawn;
    return Object.fromEntries(Object.entries(settings).filter(([name]) => !(name in given)));
  };
  const settings = { position: face.space.toLocal(frame, art.frame(frame).position), ...drawnOn(frame), ...given };
  const stand = needsStand ? addStand(links, ground) : undefined;
  let turret: AnyTurret<D>;
  try {
    turret = world.addTurret({ ...settings, mount: stand ?? body });
  } catch (error) {
    stand?.remove();
    throw error;
  }
  const gunLink = link(links, turret, new GunLink(links, thing, turret, art, false));
  if (face.anchor(thing).read().isFlat)
    gunLink.whenGrown = (): void => turret.set(drawnOn(links.frameOf(turret.mount)));
  gunLink.write();
  return turret;
}

/** Ties a gun's art to a turret that the world already has, and puts it there. */
export function bindTurret<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  gun: unknown,
  wanted: unknown,
  options: unknown,
): AnyTurret<D> {
  const { face, world } = links;
  checkOptions("bindTurret", options, [...face.artOptions, "follow"]);
  const { follow = false, ...artOptions } = options as Options;
  checkFlag("bindTurret: follow", follow);
  const turret = find("bindTurret", "turret", wanted, (id) => world.turret(id));
  const thing = checkFree(links, "bindTurret", gun, turret);
  const up = turret.mount && isCarried(links, thing, turret.mount) ? Reflect.get(turret, "up") : undefined;
  const art = face.gunArt(gun, { ...artOptions, up }, links.frameOf(turret.mount), baseOf(links, thing));
  link(links, turret, new GunLink(links, thing, turret, art, follow === true)).resync();
  return turret;
}

/** Mounts the guns within a thing that has just been given a body, if they stand on nothing. */
export function adoptGuns<D extends Dimension, Thing extends object>(links: Links<D, Thing>, holder: Thing): void {
  const body = links.soleBodyOf(holder);
  if (!body || links.turretOf(holder)) return;
  for (const turret of links.world.turrets) {
    const leader = turret.mount && !isStand(turret.mount) ? undefined : links.leaderOf(turret);
    if (leader instanceof GunLink && nearestBody(links, leader.thing) === body) leader.remount(body);
  }
}

function link<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  turret: AnyTurret<D>,
  gunLink: GunLink<D, Thing>,
): GunLink<D, Thing> {
  links.attach(turret, gunLink);
  links.giveTurret(gunLink.thing, turret);
  if (gunLink.owned) linkStand(links, gunLink.thing, turret);
  return gunLink;
}

function checkFree<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  call: string,
  gun: unknown,
  allowed?: AnyTurret<D>,
): Thing {
  const thing = links.face.gunThing(call, gun);
  if ((links.turretOf(thing) ?? allowed) !== allowed) {
    throw new RangeError(`${call}: ${links.face.graph.describe(thing)} already has a turret; remove that one first`);
  }
  return thing;
}

/** The gun's own body, unless that is a part of its turret. */
function baseOf<D extends Dimension, Thing extends object>(links: Links<D, Thing>, gun: Thing): AnyBody<D> | undefined {
  const body = links.bodyOf(gun);
  return body?.parent && body.parent === turretUnder(body) ? undefined : body;
}

function nearestBody<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  thing: Thing,
): AnyBody<D> | undefined {
  return lineage(links.face.graph, thing)
    .map((holder) => links.soleBodyOf(holder))
    .find(Boolean);
}

/** An arc that is none is for the engine to refuse. */
function allows(arc: unknown, angle: number): boolean {
  const { from, to } = Object(arc);
  return arc === undefined || positiveTurn(from, angle) <= arcSpan(from, to);
}
