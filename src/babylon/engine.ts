import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { SpatialEngine } from "../adapter/spatial/binding.js";
import { ProxyCache } from "../adapter/spatial/node-proxy.js";
import { SceneMembership } from "./membership.js";
import { checkNode, describe, isTransformNode } from "./objects.js";
import { Overlay } from "./overlay.js";
import { BabylonProxy } from "./proxy.js";
import { Tracers } from "./tracers.js";

export interface BabylonEngine extends SpatialEngine<Node> {
  /** Stops listening to the scene. */
  destroy(): void;
}

export function babylonEngine(scene: Scene): BabylonEngine {
  const proxies = new ProxyCache<Node>((node, cache): BabylonProxy => new BabylonProxy(node, cache, membership));
  const membership = new SceneMembership(scene, (node) => {
    const proxy = proxies.find(node);
    if (proxy instanceof BabylonProxy) proxy.isRemoved = true;
  });
  return {
    proxies,
    graph: {
      isNode: isTransformNode,
      check: (call, value) => checkNode(`${call}: object`, value, scene),
      describe,
      parentOf: (node) => proxies.of(node).parentObject() ?? undefined,
      childrenOf: (node) => proxies.of(node).childObjects(),
      isHidden: (node) => !proxies.of(node).isEnabled(),
      onDestroyed: (node, listener) => node.onDisposeObservable.addOnce(listener),
    },
    groupClass: "TransformNode",
    withoutInstances:
      'has no thin instances; call thinInstanceSetBuffer("matrix", …) first, or use addBody, as for any InstancedMesh',
    checkNode: (name, value) => checkNode(name, value, scene),
    tracers: () => new Tracers(scene),
    overlay: () => new Overlay(scene),
    destroy: () => membership.destroy(),
  };
}
