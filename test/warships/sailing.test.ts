import { describe, expect, it } from "vitest";
import { Captain } from "../../games/warships/rules/captain.js";
import { bearingTo, CHART_RADIUS, distanceBetween } from "../../games/warships/rules/chart.js";
import { type Island, offshore } from "../../games/warships/rules/land.js";
import { Sailing } from "../../games/warships/rules/sailing.js";
import { engineOrder, Telegraph } from "../../games/warships/rules/telegraph.js";
import { gapBetween } from "./hulls.js";

const HANDLING = { length: 112, beam: 15, topSpeed: 25, turnRate: 0.2 };
const RIDGE: Island = { from: { x: 0, z: -200 }, to: { x: 0, z: 200 }, radius: 120, height: 100 };
const STEP = 0.05;

function sail(ship: Sailing, seconds: number, islands: Island[], eachStep = (_time: number) => {}) {
  for (let time = 0; time < seconds; time += STEP) {
    ship.advance(STEP, { islands, traffic: [] });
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
      stepsAground += Number(ship.touching === "shore");
      expect(offshore(RIDGE, ship.x, ship.z)).toBeGreaterThan(0);
      expect(Math.hypot(ship.x, ship.z)).toBeLessThan(CHART_RADIUS);
    });
    expect(stepsAground).toBeGreaterThan(0);
    expect(distanceBetween(ship, { x: 0, z: 0 })).toBeGreaterThan(600);
  });

  it.each([0, 0.4, Math.PI / 2, Math.PI])(
    "does not pass through another that heads %f, and both get clear",
    (heading) => {
      const ships = [new Sailing(HANDLING, { x: -200, z: 0 }, 0), new Sailing(HANDLING, { x: 0, z: 0 }, heading)];
      const [rammer, victim] = ships;
      rammer.helm.throttle = 1;
      victim.speed = victim.helm.throttle = 0;
      let touched = false;
      for (let time = 0; time < 60; time += STEP) {
        if (time > 15) victim.helm.throttle = 0.5;
        for (const ship of ships) ship.advance(STEP, { islands: [], traffic: ships.filter((other) => other !== ship) });
        touched ||= rammer.touching === "hull";
        expect(gapBetween(rammer, victim)).toBeGreaterThan(HANDLING.beam);
      }
      expect(touched).toBe(true);
      expect(ships.map(({ touching }) => touching)).toEqual([undefined, undefined]);
    },
  );
});

describe("the engine's telegraph", () => {
  it("reads Stop only with the engine stopped and the ship still", () => {
    const ship = new Sailing(HANDLING, { x: -1200, z: 0 }, 0);
    const telegraph = new Telegraph();
    const orders = [];
    // Taps of one frame, each followed by time to settle.
    for (const push of [-1, -1, -1, -1, 1, 1, 1, 1, 1, 1]) {
      sail(ship, 16, [], (time) => {
        ship.helm.throttle = telegraph.work(ship.helm.throttle, time === 0 ? push : 0, STEP);
        const order = engineOrder(ship);
        if (order === "Stop") expect(Math.abs(ship.speed)).toBeLessThanOrEqual(0.5);
        if (order !== orders.at(-1)) orders.push(order);
      });
    }
    expect(orders.join()).toBe("Slow,Stopping,Stop,Back,Astern,Back,Stopping,Stop,Slow,Half,Fast,Full");
  });

  it.each([10, 60, 144])("moves four notches in a second when held, at %i frames a second", (rate) => {
    const telegraph = new Telegraph();
    let throttle = -0.5;
    for (let frame = 0; frame < rate; frame++) throttle = telegraph.work(throttle, 1, 1 / rate);
    expect(throttle).toBe(0.5);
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
      expect(ship.touching).toBeUndefined();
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
