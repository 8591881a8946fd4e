// One gun of every kind, for the tests that must hold whatever the weapon.

/** `gravity` is the world's. Each reaches an enemy 600 away. */
export const ARSENAL = {
  straight: { shell: { speed: 900 } },
  beam: { shell: { speed: Infinity }, range: 2000 },
  fuse: { shell: { speed: 900, fuse: 15, radius: 1 } },
  pellets: { shell: { speed: 900 }, spread: 0.03, burst: { count: 4, interval: 0 }, barrels: [-3, 3] },
  piercing: { shell: { speed: 900, pierce: 2, rehit: 0.5 } },
  falling: { shell: { speed: 700 }, gravity: 200 },
  lob: { shell: { speed: 500 }, lob: true, gravity: 200 },
  "auto lob": { shell: { speed: 500, splash: 30 }, lob: "auto", gravity: 200 },
  drag: { shell: { speed: 900, drag: 0.0005 }, gravity: 200 },
  rocket: { shell: { speed: 300, thrust: { acceleration: 900, maxSpeed: 1000 } } },
  curving: { shell: { speed: 900, curve: 0.3 } },
  homing: { shell: { speed: 600, homing: { turnRate: 3 } } },
  "chosen power": { shell: { speed: 700, minSpeed: 100 }, gravity: 200 },
  banking: { shell: { speed: 900, bounce: 1 }, indirect: true },
  mortar: { shell: { speed: 500, overfly: true, airburst: true, splash: 30 } },
  rifle: { shell: { speed: 900 }, magazine: { size: 2, reload: 0.7 }, windUp: 0.1, lead: "learn" },
  choosy: { shell: { speed: 900 }, priority: (body) => -Math.abs(body.position.y) },
};
