import type { Dimension } from "../../index.js";
import type { AnyBody } from "../core.js";
import { putAt } from "./body-mover.js";
import type { Link, LinkContext } from "./link.js";

/** Keeps a node where a body is. Nothing that is done to the node reaches the world. */
export function follower<D extends Dimension, SceneNode>(
  { binding }: LinkContext<D, SceneNode>,
  node: SceneNode,
  body: AnyBody<D>,
): Link<D, SceneNode> {
  const accessor = binding.accessor(node);
  const write = (): void => putAt(binding.poses, accessor, binding.poses.poseOf(body));
  write();
  return { node, owned: undefined, write, resync: write, identify: () => ({ object: node }) };
}
