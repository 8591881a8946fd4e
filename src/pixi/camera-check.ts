import type { Flat, Vector } from "../2d/index.js";
import { selfAndAncestors } from "../adapter/binding.js";
import type { Links } from "../adapter/links/links.js";
import type { PixiNode } from "./particles.js";
import { describe } from "./scene-graph.js";

/** A container is not taken for a camera until it has moved in this many frames, so that a resize does not count. */
const LEAST_FRAMES = 10;
/** Nor until it is this many pixels from where it began, so that a screen shake does not count. */
const LEAST_DRIFT = 32;
/** Zooming or turning a container leaves its origin where it is, so we watch a point this far from the origin too. */
const FAR_POINT = { x: 500, y: 500 };

interface Track {
  readonly first: Vector[];
  last: Vector[];
  frames: number;
}

/**
 * Catches a game that gave `createGunnery` its stage, but keeps the whole battle in a container that it pans or zooms.
 * Shells fly in the stage's pixels, so they would be left behind whenever that camera moved.
 */
export class CameraCheck {
  readonly #tracks = new WeakMap<PixiNode, Track>();

  /** Call it once a frame. A camera holds every linked node, so only the ancestors of one need watching. */
  run(links: Links<Flat, PixiNode>): void {
    const { graph } = links.binding;
    const [first] = links.leaders();
    const node = first?.node;
    for (const holder of node ? selfAndAncestors(graph, node).slice(1).reverse() : []) {
      if (links.bodyOf(holder) || links.turretOf(holder)) return;
      if (!this.#hasTravelled(links, holder)) continue;
      // Watching starts again, so that the costly check below is rare.
      this.#tracks.delete(holder);
      if (!holdsWholeBattle(links, holder)) continue;
      throw new RangeError(
        `${describe(holder)} holds every body and gun and moves like a camera, so shells would not move with it. ` +
          "Pass that container as the world: createGunnery({ stage: container, ticker: app.ticker })",
      );
    }
  }

  #hasTravelled({ binding }: Links<Flat, PixiNode>, holder: PixiNode): boolean {
    const transform = binding.accessor(holder).read();
    const points = [{ x: 0, y: 0 }, FAR_POINT].map((point) =>
      binding.poses.toWorld(transform, transform.stretched(point)),
    );
    const gapTo = (others: Vector[]): number =>
      Math.max(...points.map(({ x, y }, index) => Math.hypot(x - others[index].x, y - others[index].y)));
    const track = this.#tracks.get(holder) ?? { first: points, last: points, frames: 0 };
    if (gapTo(track.last) > 0) track.frames++;
    track.last = points;
    this.#tracks.set(holder, track);
    return track.frames >= LEAST_FRAMES && gapTo(track.first) > LEAST_DRIFT;
  }
}

/** A container that carries only one side, such as a formation or a train, is no camera. */
function holdsWholeBattle(links: Links<Flat, PixiNode>, holder: PixiNode): boolean {
  const leaders = [...links.leaders()];
  const teams = new Set(leaders.map(({ owned }) => owned?.team).filter((team) => team !== undefined));
  return teams.size > 1 && leaders.every(({ node }) => selfAndAncestors(links.binding.graph, node).includes(holder));
}
