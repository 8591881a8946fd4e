import type { FlatPeer, Piece } from "./scenes/field.js";
import { HORDES, hordeOnGrid, hordeOnGunnery, hordeOnPeer, lateShots } from "./scenes/hordes.js";
import { swarm, swarmOnGunnery, swarmOnPeer, type Variation } from "./scenes/swarm.js";
import { type Timing, time } from "./timing.js";

export const VARIATIONS: Record<string, Variation> = {
  swarm: {},
  "swarm in metres": { unit: 1 / 50 },
  "swarm, crowded": { room: 0.4 },
  "swarm, sparse": { room: 10 },
  "swarm, one huge body": { huge: true },
  "swarm × 10": { size: 10 },
};

// Peers and scenes load only when asked for, so that no process pays for another's.
const FLAT_PEERS: Record<string, (pieces: readonly Piece[]) => Promise<FlatPeer>> = {
  rapier: async (pieces) => (await import("./peers/rapier-2d.js")).rapier2d(pieces),
  planck: async (pieces) => (await import("./peers/planck.js")).planck(pieces),
  "box2d3-wasm": async (pieces) => (await import("./peers/box2d.js")).box2d(pieces),
};

async function fleet(engine: string): Promise<Timing> {
  const { fleetOnGunnery, fleetOnPeer } = await import("./scenes/fleet.js");
  if (engine === "gunnery") return time(fleetOnGunnery(), 200, 200);
  const peer =
    engine === "rapier"
      ? await (await import("./peers/rapier-3d.js")).rapier3d()
      : (await import("./peers/mesh-bvh.js")).meshBvh();
  return time(fleetOnPeer(peer), 200, 200);
}

async function siege(engine: string): Promise<Timing> {
  const { SIEGE_HOUSES, siegeBaseline, siegeOnGunnery } = await import("./scenes/siege.js");
  return time(
    engine === "gunnery" ? siegeOnGunnery() : siegeBaseline(await FLAT_PEERS[engine](SIEGE_HOUSES)),
    300,
    300,
  );
}

async function horde(scene: string, engine: string): Promise<Timing> {
  if (engine === "gunnery") return time(hordeOnGunnery(HORDES[scene]), 400, 800);
  if (engine === "grid") return time(hordeOnGrid(HORDES[scene]), 400, 800);
  const { rapierFinder } = await import("./peers/rapier-2d.js");
  return time(hordeOnPeer(HORDES[scene], await rapierFinder()), 100, 200);
}

async function meshBuild(engine: string): Promise<Timing> {
  const [{ mesh }, { TorusKnotGeometry }, { MeshBVH }] = await Promise.all([
    import("gunnery/3d"),
    import("three"),
    import("three-mesh-bvh"),
  ]);
  // A fresh copy for each build, since three-mesh-bvh sorts the one that it is given.
  const knots = Array.from({ length: 15 }, () => new TorusKnotGeometry(10, 3, 500, 100));
  const build = (): number => {
    const knot = knots.pop() ?? new TorusKnotGeometry();
    if (engine === "gunnery") mesh(knot.attributes.position.array, knot.index?.array);
    else new MeshBVH(knot);
    return 0;
  };
  return time(build, 4, 11);
}

export async function run(scene: string, engine: string): Promise<Timing> {
  if (scene === "fleet") return fleet(engine);
  if (scene === "siege") return siege(engine);
  if (scene === "mesh build") return meshBuild(engine);
  if (scene === "idle") {
    const { skirmish } = await import("./scenes/idle.js");
    return time(skirmish(engine as Parameters<typeof skirmish>[0]), 5000, 1000);
  }
  if (scene === "late shots") return time(lateShots(engine === "gunnery" ? 0.5 : 0), 300, 600);
  if (scene in HORDES) return horde(scene, engine);
  if (!(scene in VARIATIONS)) throw new RangeError(`There is no scene "${scene}"`);
  const field = swarm(VARIATIONS[scene]);
  // Quick steps are timed for longer, so that every figure spans several seconds of the machine's moods.
  if (engine === "gunnery") return time(swarmOnGunnery(field), 90, Math.max(120, 9e7 / field.shells));
  return time(swarmOnPeer(field, await FLAT_PEERS[engine](field.pieces)), 90, 120);
}
