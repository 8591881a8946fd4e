import { expect } from "vitest";

export function near(x: number, y: number, digits = 6) {
  return { x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) };
}

export function expectSolidAsDrawn({ drawn, wrong }: { drawn: number; wrong: number }) {
  expect(drawn).toBeGreaterThan(50);
  expect(wrong).toBe(0);
}
