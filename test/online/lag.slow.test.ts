import { expect, it } from "vitest";
import { pass, serveRoomsHere, stopTheClock } from "./clock.js";
import { measureFairness } from "./fairness.js";

// On a busy machine a real clock would add lag of its own. `npm run bench -- lag` runs the same trial in real time.
stopTheClock();

async function shareUpheld(hits, settings?) {
  const { port, close } = await serveRoomsHere(settings);
  const { seen, upheld } = await measureFairness({ port, rooms: 1, hits, seconds: 300, pass });
  await close();
  expect(seen).toBeGreaterThanOrEqual(hits);
  return upheld / seen;
}

it("upholds 95% of the hits on a shooter's screen, through 150 ms of lag", async () => {
  expect(await shareUpheld(100)).toBeGreaterThanOrEqual(0.95);
});

it("upholds far fewer with no compensation", async () => {
  expect(await shareUpheld(40, { rewindMs: 0 })).toBeLessThan(0.85);
});
