import { describe, expect, it } from "vitest";
import { Governor, QUALITIES } from "../../games/warships/view/quality.js";

function levelAfter(frameTime: (level: number, frame: number) => number) {
  const governor = new Governor();
  for (let frame = 0; frame < 2000; frame++) governor.observe(frameTime(QUALITIES.indexOf(governor.quality), frame));
  return QUALITIES.indexOf(governor.quality);
}

describe("the picture's quality", () => {
  it("stays at its best on a fast machine, through hiccups and a hidden tab", () => {
    expect(levelAfter((_, frame) => (frame % 100 === 7 ? 30 : 1 / 60))).toBe(0);
  });

  it("falls only until the frames are quick enough", () => {
    expect(levelAfter((level) => 1 / [4, 10, 18, 26, 35, 50][level])).toBe(3);
  });

  it("is sharpened again after a slow spell, without the frills", () => {
    expect(levelAfter((_, frame) => (frame < 100 ? 0.5 : 1 / 60))).toBe(2);
  });

  it("stops at the cheapest", () => {
    expect(levelAfter(() => 0.5)).toBe(QUALITIES.length - 1);
  });
});
