import type { Dimension } from "../../index.js";
import type { SceneGraph, Watch } from "../binding.js";
import { type Entity, isTurret } from "../core.js";
import { named } from "../errors.js";
import type { ScenePose } from "../poses.js";
import type { Link, SteadyMover } from "./link.js";
import type { LinkLists } from "./link-cache.js";

/** What one pass over the leaders does. */
export interface Visitor<D extends Dimension, SceneNode> {
  link(link: Link<D, SceneNode>): void;
  /** Called in place of `link` for a link with a `steadyMover`. Returns true if the link is now idle. */
  mover(mover: SteadyMover<D>, pose: ScenePose<D>): boolean;
}

/**
 * Watches are checked so many at a time, before any of their links is visited. A step's time goes in waiting for memory.
 * In a short loop the CPU waits for several nodes at once, and a batch's nodes are still in its cache for the visits.
 */
const BATCH_SIZE = 128;

/** Visits each link whose node leads and is not idle. Those whose node has left the scene go in `leavers` instead. */
export function visitLeaders<D extends Dimension, SceneNode>(
  lists: LinkLists<D, SceneNode>,
  graph: SceneGraph<SceneNode>,
  visitor: Visitor<D, SceneNode>,
  leavers: Map<SceneNode, Entity<D>[]>,
): void {
  const { leaders, watches, movers } = lists;
  const busy = new Int32Array(Math.min(BATCH_SIZE, leaders.length));
  for (let start = 0; start < leaders.length; start += BATCH_SIZE) {
    const count = listBusy(lists, start, busy);
    for (let next = 0; next < count; next++) {
      const index = busy[next];
      const link = leaders[index] as Link<D, SceneNode>;
      const watch = watches[index];
      const holds = watch?.holds();
      try {
        if (holds && visitSteady(watch as Watch<D>, movers[index], visitor)) continue;
        if (!holds && hasLeftScene(link, graph)) {
          if (link.owned) leavers.get(link.node)?.push(link.owned) ?? leavers.set(link.node, [link.owned]);
          continue;
        }
        visitor.link(link);
      } catch (error) {
        link.wake?.();
        throw isTurret(lists.entities[index]) ? error : named(graph.describe(link.node), error);
      }
      watches[index] = link.watch;
      movers[index] = link.steadyMover;
    }
  }
}

/** Fills `busy` with the indices of the leaders in one batch that are not idle, and returns how many there are. */
function listBusy<D extends Dimension, SceneNode>(
  { leaders, watches }: LinkLists<D, SceneNode>,
  start: number,
  busy: Int32Array,
): number {
  const end = Math.min(start + BATCH_SIZE, leaders.length);
  let count = 0;
  for (let index = start; index < end; index++) {
    const watch = watches[index];
    if (watch ? !watch.holds() || !watch.isIdle : leaders[index] !== undefined) busy[count++] = index;
  }
  return count;
}

/** Returns false if the link itself must be visited. */
function visitSteady<D extends Dimension, SceneNode>(
  watch: Watch<D>,
  mover: SteadyMover<D> | undefined,
  visitor: Visitor<D, SceneNode>,
): boolean {
  const pose = mover && watch.pose();
  if (pose) watch.isIdle = visitor.mover(mover, pose);
  return pose !== undefined;
}

function hasLeftScene<D extends Dimension, SceneNode>(link: Link<D, SceneNode>, graph: SceneGraph<SceneNode>): boolean {
  const isInScene = graph.membership?.isInScene(link.node) ?? true;
  link.wasInScene ||= isInScene;
  return link.wasInScene && !isInScene;
}
