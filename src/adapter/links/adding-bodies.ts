import type { Dimension } from "../../index.js";
import { checkFlag, checkOptions } from "../../input/checks.js";
import { type ShapeReader, selfAndAncestors } from "../binding.js";
import { type AnyBody, type Entity, isTurret, type Options, turretUnder } from "../core.js";
import { addAll, splitOptions, withErrorContext } from "../errors.js";
import { copyPose } from "../poses.js";
import { adoptGuns } from "./adding-guns.js";
import { BodyLink } from "./body-link.js";
import { putAt } from "./body-mover.js";
import { isGenerated, roleOf, setRole } from "./body-role.js";
import { giveDefaultData, hasDefaultData } from "./default-data.js";
import { follower } from "./follower.js";
import type { Links } from "./links.js";
import { find, resolve } from "./lookup.js";

/** Makes the shape reader of one instance, from those of the game's options that the binding reads. */
export type ReaderFactory<D extends Dimension> = (shapeOptions: Options) => ShapeReader<D>;

/** Adds a body for the node, or one for each of `instances`. */
export function addBodies<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  node: SceneNode,
  options: unknown,
  instances?: ReaderFactory<D>[],
): AnyBody<D>[] {
  checkFree(links, call, node);
  const add = bodyAdder(links, call, node, options);
  const bodies = add(instances ?? [(own): ShapeReader<D> => links.binding.shapeReader(node, own, { lookup: links })]);
  links.giveBodies(node, [...bodies], instances !== undefined);
  adoptGuns(links, node);
  return bodies;
}

/**
 * Adds a body for each of a node's numbered instances, and for more before any step in which `count` has grown.
 * The array that it returns grows with them. The reader of an instance past `count` should say that it is collapsed.
 */
export function addGrowingInstances<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  node: SceneNode,
  options: unknown,
  instances: { readonly count: number; readerAt(index: number, shapeOptions: Options): ShapeReader<D> },
): AnyBody<D>[] {
  checkFree(links, call, node);
  const add = bodyAdder(links, call, node, options);
  const [bodies, linked]: AnyBody<D>[][] = [[], []];
  const addMissing = (): void => {
    const first = bodies.length;
    if (instances.count <= first) return;
    const factories = Array.from(
      { length: instances.count - first },
      (_, offset): ReaderFactory<D> =>
        (own) =>
          instances.readerAt(first + offset, own),
    );
    for (const body of add(factories)) for (const list of [bodies, linked]) list.push(body);
  };
  addMissing();
  links.giveBodies(node, linked, true);
  links.watchers.set(node, addMissing);
  return bodies;
}

/** Ties a node to a body that the world already has, and puts the node there. */
export function bindBody<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  node: SceneNode,
  wanted: unknown,
  options: unknown,
): AnyBody<D> {
  const { binding, world } = links;
  binding.graph.check("bindBody", node);
  checkOptions("bindBody", options, [...binding.shapeOptions, "follow"]);
  const body = find("bindBody", "body", wanted, (id) => world.body(id));
  const { follow = body.shell !== undefined, ...shapeOptions } = options as Options;
  if (isGenerated(body)) throw new RangeError(`bindBody: body ${body.id} is the adapter's own; go by gunnery.bodies`);
  if (links.bodyOf(node) !== body) checkFree(links, "bindBody", node);

  if (checkFlag("bindBody: follow", follow)) links.attach(body, follower(links, node, body));
  else {
    const isReadAgain = roleOf(body)?.kind === "traced" || shapeOptions.shape !== undefined;
    const link = withErrorContext(
      () => `bindBody: ${binding.graph.describe(node)}`,
      () => {
        const reader = binding.shapeReader(node, shapeOptions, {
          lookup: links,
          fitted: isReadAgain ? undefined : body.shape,
        });
        // The node of a part on a turret will be carried there by the gun's art, once that is bound.
        const turret = turretUnder(body);
        if (!turret || links.linksOf(turret).length > 0) putAt(binding.poses, reader, binding.poses.poseOf(body));
        return new BodyLink(links, node, body, reader, links.generatedPartsOf(body));
      },
    );
    if (body.data === undefined || hasDefaultData(body)) giveDefaultData(body, binding.graph.objectOf?.(node) ?? node);
    links.attach(body, link);
  }
  links.giveBodies(node, [body], false);
  return body;
}

/** Checks the options, and returns a function that adds a body for each factory, or none if one is refused. */
function bodyAdder<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  node: SceneNode,
  options: unknown,
): (factories: ReaderFactory<D>[]) => AnyBody<D>[] {
  const { binding, world } = links;
  const { poses } = binding;
  const [shapeOptions, { parent: namedParent, ...given }] = splitOptions(call, options, binding.shapeOptions);
  const parent = parentFor(links, call, node, namedParent, given.team);

  const add = (makeReader: ReaderFactory<D>): AnyBody<D> => {
    const reader = makeReader(shapeOptions);
    const transform = reader.read();
    const shape = (transform.isCollapsed ? undefined : reader.shape()) ?? poses.point;
    const pose = copyPose(parent ? poses.within(links.frameOf(parent), transform) : transform);
    const body = world.addBody(Object.assign({}, pose, given, parent ? { shape, parent } : { shape }));
    try {
      if (!("data" in given)) giveDefaultData(body, binding.graph.objectOf?.(node) ?? node);
      if (shapeOptions.shape === undefined) setRole(body, { kind: "traced" });
      if (Object.keys(pose).some((name) => name in given)) putAt(poses, reader, poses.poseOf(body));
      links.attach(body, new BodyLink(links, node, body, reader));
    } catch (error) {
      body.remove();
      throw error;
    }
    return body;
  };
  return (factories) =>
    withErrorContext(
      () => `${call}: ${binding.graph.describe(node)}`,
      () => addAll(factories, add),
    );
}

function checkFree<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  node: SceneNode,
): void {
  const { graph } = links.binding;
  graph.check(call, node);
  if (links.bodyOf(node)) {
    throw new RangeError(`${call}: ${graph.describe(node)} already has a body; remove that first`);
  }
}

/** What the node's body is a part of. With a team of its own it is no part, wherever it is in the scene graph. */
function parentFor<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  node: SceneNode,
  named: unknown,
  team: unknown,
): Entity<D> | undefined {
  if (named === null) return undefined;
  if (named !== undefined) return resolve(links, `${call}: its parent`, named, true);
  const nearest = selfAndAncestors(links.binding.graph, node)
    .map((holder) => links.soleBodyOf(holder) ?? links.turretOf(holder))
    .find(Boolean);
  if (team === undefined) return nearest;
  if (nearest && isTurret(nearest) && links.turretOf(node)) {
    throw new RangeError(
      `${call}: ${links.binding.graph.describe(node)} is already a gun, so its body would be a part of the turret and ` +
        "can have no team; give the team to the turret's mount",
    );
  }
  return undefined;
}
