import { ahead, distanceBetween } from "../../games/warships/rules/chart.js";

/** Places all along a ship's keel, from the very stern to the very bow. */
export const keelOf = (ship) =>
  Array.from({ length: 21 }, (_, index) => ahead(ship, ship.heading, (index / 20 - 0.5) * ship.handling.length));

/** Between the keels, leaving out the fine ends. Under a beam, the hulls overlap. */
export function gapBetween(ship, other) {
  const [mine, theirs] = [ship, other].map((hull) => keelOf(hull).slice(2, -2));
  return Math.min(...mine.flatMap((from) => theirs.map((to) => distanceBetween(from, to))));
}
