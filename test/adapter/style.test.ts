import { OVERLAY_COLORS } from "gunnery/three";
import { expect, test } from "vitest";

test("the overlay's colours can all be told apart", () => {
  const { status, ...shapes } = OVERLAY_COLORS;
  const colors = Object.entries({ ...status, ...shapes });
  const gap = (first, second) =>
    Math.hypot(...[16, 8, 0].map((shift) => ((first >> shift) & 255) - ((second >> shift) & 255)));
  const alike = colors.flatMap(([name, color], index) =>
    colors
      .slice(0, index)
      .flatMap(([other, otherColor]) => (gap(color, otherColor) < 50 ? `${other} and ${name}` : [])),
  );
  expect(alike).toEqual([]);
});
