import fc from "fast-check";
import { expect, test } from "vitest";
import { changesOf } from "../../src/adapter/list-changes.js";

test("the changes of a list are the items that it has lost and gained, however the rest have moved", () => {
  const items = Array.from({ length: 12 }, (_, item) => item);
  const list = fc.oneof(fc.subarray(items), fc.shuffledSubarray(items));
  const agrees = fc.property(list, list, (before, after) => {
    const { removed, added } = changesOf(before, after);
    expect([...removed]).toEqual(before.filter((item) => !after.includes(item)));
    expect(added).toEqual(after.filter((item) => !before.includes(item)));
  });
  fc.assert(agrees, { seed: 3, numRuns: 1000 });
});
