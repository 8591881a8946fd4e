import type { Solid } from "../../3d/index.js";
import { checkOptions } from "../../input/checks.js";
import type { EngineBinding } from "../binding.js";
import { passes } from "../passes.js";
import { SpatialGunArt } from "./gun-art.js";
import type { NodeProxy, ProxyCache } from "./node-proxy.js";
import { ObjectShapeReader } from "./object-reader.js";
import { SOLID_POSES } from "./poses.js";
import { SHAPE_OPTIONS } from "./shape-options.js";

/** All that a 3D engine's adapter has to supply. */
export interface SpatialEngine<SceneNode extends object>
  extends Pick<EngineBinding<Solid, SceneNode>, "graph" | "tracers" | "overlay"> {
  readonly proxies: ProxyCache<SceneNode>;
  /** The engine's class for an object that only holds others, for error messages. */
  readonly groupClass: string;
  /** Ends the error for a mesh that `addInstances` cannot take. */
  readonly withoutInstances: string;
  /** Throws unless the value is a live object of the scene. `name` is the argument's, such as "addTurret: barrel". */
  checkNode(name: string, value: unknown): void;
}

interface Gun<SceneNode> {
  turret: SceneNode;
  barrel?: SceneNode | undefined;
}

export function spatialBinding<SceneNode extends object>(
  engine: SpatialEngine<SceneNode>,
): EngineBinding<Solid, SceneNode> {
  const { graph, proxies, tracers, overlay } = engine;
  const link = (node: SceneNode): NodeProxy<SceneNode> => {
    const proxy = proxies.of(node);
    proxy.mayBeLinked = true;
    return proxy;
  };
  return {
    poses: SOLID_POSES,
    graph,
    shapeOptions: SHAPE_OPTIONS,
    artOptions: ["forward"],
    accessor: link,
    shapeReader: (node, options, context) => new ObjectShapeReader(link(node), options, context),
    gunNode(call, gun) {
      if (graph.isNode(gun))
        throw new TypeError(`${call}: wants { turret, barrel }, but got ${graph.describe(gun)} itself`);
      checkOptions(call, gun, ["turret", "barrel"]);
      const { turret, barrel } = gun as Gun<SceneNode>;
      engine.checkNode(`${call}: turret`, turret);
      if (barrel !== undefined) engine.checkNode(`${call}: barrel`, barrel);
      return turret;
    },
    gunArt(gun, options, mount, ownBody) {
      const { turret, barrel } = gun as Gun<SceneNode>;
      if (ownBody) {
        throw new RangeError(
          `addTurret: ${graph.describe(turret)} has a body, and would turn its own mount; put it in a ` +
            `${engine.groupClass} and give that the body, or call addTurret first to make the body a part of the turret`,
        );
      }
      const nodes = { turret: link(turret), barrel: barrel && proxies.of(barrel) };
      if (nodes.barrel) nodes.barrel.isBarrel = true;
      return passes.whileStill(() => new SpatialGunArt(nodes, options, mount));
    },
    tracers,
    overlay,
  };
}
