import { ENDLESS, Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import type { Filter } from "./caster.js";
import type { Collider } from "./collider.js";
import type { BodyView } from "./view.js";

/** The radius of the first search, and how much each further one grows. */
const FIRST_RADIUS = 64;
const GROWTH = 4;

/** The accepted body whose centre is nearest a point, in a frozen view. The lower id wins a tie. */
export function nearestBody(view: BodyView, point: Vec, kinds: number, accepts: Filter): Collider | undefined {
  const [probe, placement, centre] = [new Probe(), new Placement(), new Vec()];
  let nearest: Collider | undefined;
  let least = Infinity;
  const visit = (body: Collider): void => {
    if (!accepts(body)) return;
    const distance = view.place(body, placement).start.toWorld(centre.copy(body.geometry.centre)).distanceTo(point);
    if (distance < least || (distance === least && nearest && body.id < nearest.id))
      [nearest, least] = [body, distance];
  };
  for (let radius = FIRST_RADIUS; radius < ENDLESS; radius = Math.min(least, radius * GROWTH)) {
    view.search(probe.surround(point, radius), kinds, { visit });
    if (least <= radius || radius > GROWTH * (LARGEST_LENGTH + point.largest())) break;
  }
  return nearest;
}
