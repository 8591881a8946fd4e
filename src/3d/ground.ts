import { Contact, type Path } from "../collision/contact.js";
import { OUTSIDE, type Surface } from "../collision/geometry.js";
import type { Vec } from "../math/vec.js";

const found = new Contact();

/** All that lies below y = 0. */
export class Ground implements Surface {
  readonly isThin = false;

  sweep(path: Path, contact: Contact): boolean {
    const { start, travel, radius, slack } = path;
    const startsNear = start.y <= radius + slack;
    if (startsNear ? path.leaving && travel.y >= 0 : start.y + travel.y > radius + slack) return false;
    const fraction = startsNear ? 0 : Math.min(1, (radius - start.y) / travel.y);
    found.fraction = fraction;
    found.gap = startsNear ? start.y : radius;
    found.point.x = start.x + travel.x * fraction;
    found.point.z = start.z + travel.z * fraction;
    found.normal.y = 1;
    return contact.take(found);
  }

  primitiveAt({ y }: Vec): number {
    return y < 0 ? 0 : OUTSIDE;
  }

  surfacePoints(): number[] {
    return [];
  }
}
