import { describe, expect, it } from "vitest";
import { ahead, bearingTo, CHART_RADIUS, distanceBetween } from "../../games/warships/rules/chart.js";
import { LEADER } from "../../games/warships/rules/classes.js";
import { soundHull } from "../../games/warships/rules/clearance.js";
import { offshore, seaRoom } from "../../games/warships/rules/land.js";
import { MISSIONS } from "../../games/warships/rules/missions.js";
import { Sailing } from "../../games/warships/rules/sailing.js";
import { keelOf } from "./hulls.js";

const HANDLING = LEADER.ship;
/** The longest step that the game takes. */
const STEP = 0.2;

/** The middle of every gap in which a ship cannot turn round, between two islands or an island and the chart's edge. */
function gapsOf({ name, islands }) {
  const shores = islands.map((island) => (place) => offshore(island, place.x, place.z));
  shores.push((place) => CHART_RADIUS - Math.hypot(place.x, place.z));
  const narrowest = new Map();
  for (let x = -CHART_RADIUS; x < CHART_RADIUS; x += 10) {
    for (let z = -CHART_RADIUS; z < CHART_RADIUS; z += 10) {
      const [first, second] = shores
        .map((roomAt, index) => ({ index, room: roomAt({ x, z }) }))
        .sort((a, b) => a.room - b.room);
      const key = [first.index, second.index].sort().join(" and ");
      if (first.room < 0 || second.room >= (narrowest.get(key)?.room ?? 150)) continue;
      narrowest.set(key, { name, key, islands, x, z, room: second.room });
    }
  }
  return [...narrowest.values()];
}

/** Sails on, and checks that the ship is never ashore and never jumps. */
function sail(ship, islands, seconds, until = () => false) {
  for (let time = 0; time < seconds && !until(); time += STEP) {
    const before = { x: ship.x, z: ship.z };
    ship.advance(STEP, { islands, traffic: [] });
    const jump = distanceBetween(before, ship) / STEP;
    const room = Math.min(...keelOf(ship).map((point) => seaRoom(islands, point)));
    if (jump > 1.3 * HANDLING.topSpeed || room < 0)
      expect.fail(`${jump} m/s, ${room} m offshore at ${ship.x}, ${ship.z}`);
  }
}

function atFullSpeed(start, heading) {
  const ship = new Sailing(HANDLING, start, heading);
  ship.speed = HANDLING.topSpeed;
  ship.helm.throttle = 1;
  return ship;
}

/** Goes astern and ahead by turns, as a player would, until the ship is under way in clear water, far from where it lay. */
function worksFree(ship, islands) {
  const { x, z } = ship;
  const isFree = () =>
    soundHull(HANDLING, ship, { islands, traffic: [] }).depth <= 0 &&
    Math.abs(ship.speed) > 8 &&
    distanceBetween(ship, { x, z }) > 100;
  for (const [throttle, rudder] of [
    [-0.5, 0],
    [-0.5, 1],
    [-0.5, -1],
    [1, 0],
    [1, 1],
    [1, -1],
  ]) {
    Object.assign(ship.helm, { throttle, rudder });
    sail(ship, islands, 40, isFree);
  }
  return isFree();
}

describe("narrow waters", () => {
  const gaps = MISSIONS.flatMap(gapsOf);

  it("are in every battle", () => {
    expect(new Set(gaps.map(({ name }) => name)).size).toBe(MISSIONS.length);
  });

  it.each(gaps)("$name, shores $key: a ship that turns there stays afloat, and can work free", (gap) => {
    const { islands } = gap;
    const touches = new Set();
    for (let approach = 0; approach < 16; approach++) {
      const start = ahead(gap, (approach * Math.PI) / 8, 190);
      for (const rudder of [-1, 1]) {
        for (const runIn of [2, 5, 8]) {
          const ship = atFullSpeed(start, bearingTo(start, gap));
          if (soundHull(HANDLING, ship, { islands, traffic: [] }).depth > 0) continue;
          sail(ship, islands, runIn);
          ship.helm.rudder = rudder;
          sail(ship, islands, 20, () => void touches.add(ship.touching));
          expect(
            worksFree(ship, islands),
            `approach ${approach}, rudder ${rudder} after ${runIn} s, at ${ship.x}, ${ship.z}`,
          ).toBe(true);
        }
      }
    }
    expect(touches).toContain("shore");
  });

  it.each([
    ["north", { x: 205, z: -650 }, -1.45],
    ["south", { x: 290, z: -330 }, 2.1],
  ])("ground and stop a ship from the %s that turns between the ridge and the mortars", (_, start, heading) => {
    const { islands } = MISSIONS[1];
    for (const rudder of [-1, 1]) {
      const ship = atFullSpeed(start, heading);
      sail(ship, islands, 4);
      ship.helm.rudder = rudder;
      sail(ship, islands, 30);
      expect(ship.touching).toBe("shore");
      expect(Math.abs(ship.speed)).toBeLessThan(0.5);
      expect(distanceBetween(ship, { x: 230, z: -480 })).toBeLessThan(100);
    }
  });
});
