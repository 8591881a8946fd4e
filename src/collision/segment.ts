import { type Vec, ZERO } from "../math/vec.js";
import { Contact, Path, sweepPoint } from "./contact.js";

const found = new Contact();
const endOn = new Path();

/** The side of a segment, without its ends: seen end-on, it is a point. */
export function sweepSegment(path: Path, a: Vec, b: Vec, contact: Contact): boolean {
  const { start, travel } = path;
  const ex = b.x - a.x;
  const ey = b.y - a.y;
  const ez = b.z - a.z;
  const lengthSquared = ex * ex + ey * ey + ez * ez;
  if (lengthSquared === 0) return false;
  const along = ((start.x - a.x) * ex + (start.y - a.y) * ey + (start.z - a.z) * ez) / lengthSquared;
  const slide = (travel.x * ex + travel.y * ey + travel.z * ez) / lengthSquared;
  endOn.start.x = start.x - a.x - ex * along;
  endOn.start.y = start.y - a.y - ey * along;
  endOn.start.z = start.z - a.z - ez * along;
  endOn.travel.x = travel.x - ex * slide;
  endOn.travel.y = travel.y - ey * slide;
  endOn.travel.z = travel.z - ez * slide;
  endOn.radius = path.radius;
  endOn.slack = path.slack;
  endOn.leaving = path.leaving;
  if (!sweepPoint(endOn, ZERO, found.reset())) return false;
  const foot = along + slide * found.fraction;
  if (foot < 0 || foot > 1) return false;
  found.point.x = a.x + ex * foot;
  found.point.y = a.y + ey * foot;
  found.point.z = a.z + ez * foot;
  return contact.take(found);
}
