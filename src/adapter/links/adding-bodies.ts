import type { Dimension } from "../../index.js";
import { checkFlag, checkOptions } from "../../input/checks.js";
import { type AnyBody, type Base, isTurret, type Options, turretUnder } from "../core.js";
import { type Hull, lineage } from "../face.js";
import { addAll, naming, splitOptions } from "../refusals.js";
import { copyPose } from "../space.js";
import { adoptGuns } from "./adding-guns.js";
import { BodyLink } from "./body-link.js";
import { follower } from "./follower.js";
import type { Links } from "./links.js";
import { find, resolve } from "./lookup.js";
import { putAt } from "./mover.js";
import { pieceOf, piecesIn } from "./pieces.js";
import { isStand } from "./stand.js";

/** The note on a body whose shape is read from its thing, so that it still is in a loaded world. */
const TRACED = "traced";

/** Adds a body for the thing, or one for each of `instances`, which makes its hull from the face's own options. */
export function addBodies<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  call: string,
  thing: Thing,
  options: unknown,
  instances?: ((hullOptions: Options) => Hull<D>)[],
): AnyBody<D>[] {
  const { face, world } = links;
  checkFree(links, call, thing);
  const [hullOptions, { parent: namedParent, data = thing, ...given }] = splitOptions(call, options, face.hullOptions);
  const parent = parentFor(links, call, thing, namedParent, given.team);
  const makers = instances ?? [(own: Options): Hull<D> => face.hull(thing, own, { surroundings: links })];

  const add = (makeHull: (hullOptions: Options) => Hull<D>): AnyBody<D> => {
    const hull = makeHull(hullOptions);
    const placement = hull.read();
    const shape = (placement.isFlat ? undefined : hull.shape()) ?? face.space.point;
    const pose = copyPose(parent ? face.space.within(links.frameOf(parent), placement) : placement);
    const body = world.addBody({ ...pose, ...given, shape, data, ...(parent && { parent }) });
    try {
      if (hullOptions.shape === undefined) body.note = TRACED;
      if (Object.keys(pose).some((name) => name in given)) putAt(face.space, hull, face.space.poseOf(body));
      links.attach(body, new BodyLink(links, thing, body, hull));
    } catch (error) {
      body.remove();
      throw error;
    }
    return body;
  };
  const bodies = naming(
    () => `${call}: ${face.graph.describe(thing)}`,
    () => addAll(makers, add),
  );
  links.giveBodies(thing, bodies, instances !== undefined);
  adoptGuns(links, thing);
  return bodies;
}

/** Ties a thing to a body that the world already has, and puts it there. */
export function bindBody<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  thing: Thing,
  wanted: unknown,
  options: unknown,
): AnyBody<D> {
  const { face, world } = links;
  face.graph.check("bindBody", thing);
  checkOptions("bindBody", options, [...face.hullOptions, "follow"]);
  const body = find("bindBody", "body", wanted, (id) => world.body(id));
  const { follow = body.shell !== undefined, ...hullOptions } = options as Options;
  if (isAdapters(body)) throw new RangeError(`bindBody: body ${body.id} is the adapter's own; go by gunnery.bodies`);
  if (links.bodyOf(thing) !== body) checkFree(links, "bindBody", thing);

  const describe = (): string => `bindBody: ${face.graph.describe(thing)}`;
  if (checkFlag("bindBody: follow", follow)) links.attach(body, follower(links, thing, body));
  else {
    const fitted = body.note === TRACED || hullOptions.shape !== undefined ? undefined : body.shape;
    const link = naming(describe, () => {
      const hull = face.hull(thing, hullOptions, { surroundings: links, fitted });
      // The art of a gun that is still to be bound will carry it there.
      const turret = turretUnder(body);
      if (!turret || links.linksOf(turret).length > 0) putAt(face.space, hull, face.space.poseOf(body));
      return new BodyLink(links, thing, body, hull, piecesIn(world).get(body.id) ?? new Map());
    });
    links.attach(body, link);
  }
  links.giveBodies(thing, [body], false);
  return body;
}

/** True for a body that the adapter has made for itself. */
export function isAdapters<D extends Dimension>(body: AnyBody<D>): boolean {
  return pieceOf(body) !== undefined || isStand(body);
}

function checkFree<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  call: string,
  thing: Thing,
): void {
  const { graph } = links.face;
  graph.check(call, thing);
  if (links.bodyOf(thing)) {
    throw new RangeError(`${call}: ${graph.describe(thing)} already has a body; remove that first`);
  }
}

/** What the thing is a part of. With a team of its own it is a whole, wherever it is in the scene graph. */
function parentFor<D extends Dimension, Thing extends object>(
  links: Links<D, Thing>,
  call: string,
  thing: Thing,
  named: unknown,
  team: unknown,
): Base<D> | undefined {
  if (named === null) return undefined;
  if (named !== undefined) return resolve(links, `${call}: its parent`, named, true);
  const nearest = lineage(links.face.graph, thing)
    .map((holder) => links.soleBodyOf(holder) ?? links.turretOf(holder))
    .find(Boolean);
  if (team === undefined) return nearest;
  if (nearest && isTurret(nearest) && links.turretOf(thing)) {
    throw new RangeError(
      `${call}: ${links.face.graph.describe(thing)} is already a gun, so its body would be a part of the turret and ` +
        "can have no team; give the team to the turret's mount",
    );
  }
  return undefined;
}
