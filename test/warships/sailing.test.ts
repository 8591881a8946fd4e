import { describe, expect, it } from "vitest";
import { Captain } from "../../games/warships/rules/captain.js";
import { bearingTo, CHART_RADIUS, distanceBetween } from "../../games/warships/rules/chart.js";
import { type Island, offshore } from "../../games/warships/rules/land.js";
import { Sailing } from "../../games/warships/rules/sailing.js";

const HANDLING = { length: 112, beam: 15, topSpeed: 25, turnRate: 0.2 };
const RIDGE: Island = { from: { x: 0, z: -200 }, to: { x: 0, z: 200 }, radius: 120, height: 100 };
const STEP = 0.05;

function sail(ship: Sailing, seconds: number, islands: Island[], eachStep = (_time: number) => {}) {
  for (let time = 0; time < seconds; time += STEP) {
    ship.advance(STEP, islands);
    eachStep(time);
  }
}

describe("a ship", () => {
  it("works up to its top speed, and turns to starboard under starboard rudder", () => {
    const ship = new Sailing(HANDLING, { x: -800, z: 0 }, 0);
    ship.helm.throttle = 1;
    sail(ship, 30, []);
    expect(ship.speed).toBeCloseTo(25, 1);
    expect(ship.z).toBe(0);
    ship.helm.rudder = 1;
    sail(ship, 5, []);
    expect(ship.z).toBeGreaterThan(20);
  });

  it("cannot be driven ashore or off the chart, and comes free again", () => {
    const ship = new Sailing(HANDLING, { x: -400, z: 10 }, 0);
    ship.helm.throttle = 1;
    let stepsAground = 0;
    sail(ship, 240, [RIDGE], () => {
      stepsAground += Number(ship.aground);
      expect(offshore(RIDGE, ship.x, ship.z)).toBeGreaterThan(0);
      expect(Math.hypot(ship.x, ship.z)).toBeLessThan(CHART_RADIUS);
    });
    expect(stepsAground).toBeGreaterThan(0);
    expect(distanceBetween(ship, { x: 0, z: 0 })).toBeGreaterThan(600);
  });

  it("does not pass through another", () => {
    const rammer = new Sailing(HANDLING, { x: -150, z: 0 }, 0);
    const victim = new Sailing(HANDLING, { x: 0, z: 0 }, Math.PI / 2);
    victim.speed = 0;
    sail(rammer, 20, [], () => rammer.fendOff(victim));
    expect(victim.x - rammer.x).toBeGreaterThan(HANDLING.length / 2);
  });
});

describe("a captain", () => {
  it.each([-150, -40, 0, 90])("rounds an island from z = %i without touching it", (z) => {
    const ship = new Sailing(HANDLING, { x: -600, z }, 0);
    const captain = new Captain(ship, 500);
    const quarry = { x: 600, z: 0 };
    let nearest = Infinity;
    sail(ship, 100, [RIDGE], (time) => {
      captain.plan({ islands: [RIDGE], traffic: [], quarry, inSight: false }, time);
      captain.steer();
      nearest = Math.min(nearest, distanceBetween(ship, quarry));
      expect(ship.aground).toBe(false);
    });
    expect(nearest).toBeLessThan(150);
  });

  it("settles at the fighting range with the enemy abeam", () => {
    const ship = new Sailing(HANDLING, { x: -1200, z: 0 }, 0);
    const captain = new Captain(ship, 500);
    const quarry = { x: 0, z: 0 };
    sail(ship, 120, [], (time) => {
      captain.plan({ islands: [], traffic: [], quarry, inSight: true }, time);
      captain.steer();
      if (time < 80) return;
      expect(Math.abs(distanceBetween(ship, quarry) - 500)).toBeLessThan(150);
      expect(Math.abs(Math.cos(bearingTo(ship, quarry) - ship.heading))).toBeLessThan(0.5);
    });
  });
});
