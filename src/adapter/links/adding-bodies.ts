import type { Dimension } from "../../index.js";
import { checkFlag, checkOptions } from "../../input/checks.js";
import { type ShapeReader, selfAndAncestors } from "../binding.js";
import { type AnyBody, type Entity, isTurret, type Options, turretUnder } from "../core.js";
import { addAll, splitOptions, withErrorContext } from "../errors.js";
import { copyPose } from "../poses.js";
import { adoptGuns } from "./adding-guns.js";
import { BodyLink } from "./body-link.js";
import { putAt } from "./body-mover.js";
import { follower } from "./follower.js";
import { generatedPartOf, generatedPartsIn } from "./generated-parts.js";
import { isImplicitMount } from "./implicit-mount.js";
import type { Links } from "./links.js";
import { find, resolve } from "./lookup.js";

/** The note on a body whose shape is read from its node, so that it still is in a loaded world. */
const TRACED = "traced";

/** Adds a body for the node, or one for each of `instances`, which makes its shape reader from the binding's own options. */
export function addBodies<D extends Dimension, SceneNode extends object>(
  links: Links<D, SceneNode>,
  call: string,
  node: SceneNode,
  options: unknown,
  instances?: ((shapeOptions: Options) => ShapeReader<D>)[],
): AnyBody<D>[] {
  const { binding, world } = links;
  checkFree(links, call, node);
  const [shapeOptions, { parent: namedParent, data = node, ...given }] = splitOptions(
    call,
    options,
    binding.shapeOptions,
  );
  const parent = parentFor(links, call, node, namedParent, given.team);
  const makers = instances ?? [(own: Options): ShapeReader<D> => binding.shapeReader(node, own, { lookup: links })];

  const add = (makeReader: (shapeOptions: Options) => ShapeReader<D>): AnyBody<D> => {
    const reader = makeReader(shapeOptions);
    const transform = reader.read();
    const shape = (transform.isCollapsed ? undefined : reader.shape()) ?? binding.poses.point;
    const pose = copyPose(parent ? binding.poses.within(links.frameOf(parent), transform) : transform);
    const body = world.addBody({ ...pose, ...given, shape, data, ...(parent && { parent }) });
    try {
      if (shapeOptions.shape === undefined) body.note = TRACED;
      if (Object.keys(pose).some((name) => name in given)) putAt(binding.poses, reader, binding.poses.poseOf(body));
      links.attach(body, new BodyLink(links, node, body, reader));
    } catch (error) {
      body.remove();
      throw error;
    }
    return body;
  };
  const bodies = withErrorContext(
    () => `${call}: ${binding.graph.describe(node)}`,
    () => addAll(makers, add),
  );
  links.giveBodies(node, bodies, instances !== undefined);
  adoptGuns(links, node);
  return bodies;
}

/** Ties a node to a body that the world already has, and puts it there. */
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

  const describe = (): string => `bindBody: ${binding.graph.describe(node)}`;
  if (checkFlag("bindBody: follow", follow)) links.attach(body, follower(links, node, body));
  else {
    const fitted = body.note === TRACED || shapeOptions.shape !== undefined ? undefined : body.shape;
    const link = withErrorContext(describe, () => {
      const reader = binding.shapeReader(node, shapeOptions, { lookup: links, fitted });
      // The art of a gun that is still to be bound will carry it there.
      const turret = turretUnder(body);
      if (!turret || links.linksOf(turret).length > 0) putAt(binding.poses, reader, binding.poses.poseOf(body));
      return new BodyLink(links, node, body, reader, generatedPartsIn(world).get(body.id) ?? new Map());
    });
    links.attach(body, link);
  }
  links.giveBodies(node, [body], false);
  return body;
}

/** True for a body that the adapter has made for itself. */
export function isGenerated<D extends Dimension>(body: AnyBody<D>): boolean {
  return generatedPartOf(body) !== undefined || isImplicitMount(body);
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

/** What the node is a part of. With a team of its own it is a whole, wherever it is in the scene graph. */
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
