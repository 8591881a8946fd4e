import type { Dimension } from "../../index.js";
import { checkFlag, checkOptions } from "../../input/checks.js";
import { arcSpan, positiveTurn } from "../../math/angles.js";
import { selfAndAncestors } from "../binding.js";
import { type AnyBody, type AnyTurret, type Options, turretUnder } from "../core.js";
import { splitOptions } from "../errors.js";
import type { ScenePose } from "../poses.js";
import { isImplicitMount } from "./body-role.js";
import { GunLink, isCarried } from "./gun-link.js";
import { addImplicitMount, containerPoseOf, linkImplicitMount } from "./implicit-mount.js";
import type { Links } from "./links.js";
import { find, resolve } from "./lookup.js";

/** Adds a turret where the gun's art is, pointing where the art points. */
export function addTurret<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  gun: unknown,
  options: unknown,
): AnyTurret<D> {
  const { binding, world } = links;
  const node = checkFree(links, "addTurret", gun);
  const [artOptions, { mount: named, ...given }] = splitOptions("addTurret", options, binding.artOptions);
  const body =
    named === undefined
      ? nearestBody(links, node)
      : (resolve(links, "addTurret: its mount", named, false) as AnyBody<D>);
  const containerPose = containerPoseOf(links, node);
  // A `position` with no mount is in the world.
  const needsImplicitMount =
    !body && given.position === undefined && !binding.poses.isSameTurn(containerPose, binding.poses.origin);
  const frame = needsImplicitMount ? containerPose : links.frameOf(body);
  const art = binding.gunArt(gun, { ...artOptions, up: given.up }, frame, ownBodyOf(links, node));

  const drawnOn = (mount: ScenePose<D>): Options => {
    const { angle, ...drawn } = art.settings(mount, isCarried(links, node, body));
    const settings = typeof angle === "number" && allows(given.arc, angle) ? { ...drawn, angle } : drawn;
    return Object.fromEntries(Object.entries(settings).filter(([name]) => !(name in given)));
  };
  const settings = { position: binding.poses.toLocal(frame, art.frame(frame).position), ...drawnOn(frame), ...given };
  const implicitMount = needsImplicitMount ? addImplicitMount(links, containerPose) : undefined;
  let turret: AnyTurret<D>;
  try {
    turret = world.addTurret({ ...settings, mount: implicitMount ?? body });
  } catch (error) {
    implicitMount?.remove();
    throw error;
  }
  const gunLink = link(links, turret, new GunLink(links, node, turret, art, false), true);
  if (binding.accessor(node).read().isCollapsed)
    gunLink.onFirstSized = (): void => turret.set(drawnOn(links.frameOf(turret.mount)));
  gunLink.write();
  return turret;
}

/** Ties a gun's art to a turret that the world already has, and puts it there. */
export function bindTurret<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  gun: unknown,
  wanted: unknown,
  options: unknown,
): AnyTurret<D> {
  const { binding, world } = links;
  checkOptions("bindTurret", options, [...binding.artOptions, "follow"]);
  const { follow = false, ...artOptions } = options as Options;
  checkFlag("bindTurret: follow", follow);
  const turret = find("bindTurret", "turret", wanted, (id) => world.turret(id));
  const node = checkFree(links, "bindTurret", gun, turret);
  const up = turret.mount && isCarried(links, node, turret.mount) ? Reflect.get(turret, "up") : undefined;
  const art = binding.gunArt(gun, { ...artOptions, up }, links.frameOf(turret.mount), ownBodyOf(links, node));
  link(links, turret, new GunLink(links, node, turret, art, follow === true), false).resync();
  return turret;
}

/** Mounts the guns within a node that has just been given a body, if they have no mount of the game's. */
export function adoptGuns<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  holder: SceneNode,
): void {
  const body = links.soleBodyOf(holder);
  if (!body || links.turretOf(holder)) return;
  const { childrenOf } = links.binding.graph;
  const turretsWithin = (node: SceneNode): AnyTurret<D>[] =>
    (childrenOf?.(node) ?? []).flatMap((child) => [links.turretOf(child) ?? [], turretsWithin(child)].flat());
  for (const turret of childrenOf ? turretsWithin(holder) : links.world.turrets) {
    const leader = turret.mount && !isImplicitMount(turret.mount) ? undefined : links.leaderOf(turret);
    if (leader instanceof GunLink && nearestBody(links, leader.node) === body) leader.remount(body);
  }
}

function link<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  turret: AnyTurret<D>,
  gunLink: GunLink<D, SceneNode>,
  isNew: boolean,
): GunLink<D, SceneNode> {
  links.attach(turret, gunLink);
  links.giveTurret(gunLink.node, turret);
  if (gunLink.owned) linkImplicitMount(links, gunLink.node, turret, isNew);
  return gunLink;
}

function checkFree<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  gun: unknown,
  allowed?: AnyTurret<D>,
): SceneNode {
  const node = links.binding.gunNode(call, gun);
  if ((links.turretOf(node) ?? allowed) !== allowed) {
    throw new RangeError(`${call}: ${links.binding.graph.describe(node)} already has a turret; remove that one first`);
  }
  return node;
}

/** The gun's own body, unless that is a part of its turret. */
function ownBodyOf<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  gun: SceneNode,
): AnyBody<D> | undefined {
  const body = links.bodyOf(gun);
  return body?.parent && body.parent === turretUnder(body) ? undefined : body;
}

function nearestBody<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  node: SceneNode,
): AnyBody<D> | undefined {
  return selfAndAncestors(links.binding.graph, node)
    .map((holder) => links.soleBodyOf(holder))
    .find(Boolean);
}

/** True if the arc holds the angle. An invalid arc is left for the core to refuse. */
function allows(arc: unknown, angle: number): boolean {
  const { from, to } = Object(arc);
  return arc === undefined || positiveTurn(from, angle) <= arcSpan(from, to);
}
