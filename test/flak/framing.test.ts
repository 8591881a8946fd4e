import fc from "fast-check";
import { expect, test } from "vitest";
import { ahead } from "../../games/common/vectors.js";
import { centreFor, scaleFor, usualScale } from "../../games/flak/view/framing.js";

const map = { width: 1920, height: 1152 };
const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const windows = fc.record({ width: between(290, 2560), height: between(290, 1440) });
const places = fc.record({ x: between(0, map.width), y: between(0, map.height) });
const guns = fc.array(fc.tuple(between(0, 7), between(50, 700)), { maxLength: 5 });

test("any window holds every threat, and the player well clear of its edges", () => {
  fc.assert(
    fc.property(windows, places, places, guns, (window, player, focus, guns) => {
      const subject = { player, focus, threats: guns.map(([angle, range]) => ahead(player, angle, range)) };
      const scale = scaleFor(subject, window);
      const centre = centreFor(subject, window, scale, map);
      const pixelsInside = ({ x, y }) =>
        Math.min(window.width / 2 - Math.abs(x - centre.x) / scale, window.height / 2 - Math.abs(y - centre.y) / scale);
      expect(pixelsInside(player)).toBeGreaterThan(95);
      for (const threat of subject.threats) expect(pixelsInside(threat) * scale).toBeGreaterThan(74);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the view backs off only for a threat that moving it would not show", () => {
  const player = { x: 900, y: 600 };
  const subject = { player, focus: player, threats: [{ x: 1390, y: 600 }] };
  const [wide, upright] = [
    { width: 568, height: 320 },
    { width: 320, height: 568 },
  ];
  expect(scaleFor(subject, wide)).toBe(usualScale(wide));
  expect(scaleFor(subject, upright)).toBeGreaterThan(usualScale(upright));
});
