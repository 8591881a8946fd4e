import type { Object3D } from "three";
import type { SpatialEngine } from "../adapter/spatial/binding.js";
import { ProxyCache } from "../adapter/spatial/node-proxy.js";
import { checkObject3D, graphOf } from "./objects.js";
import { Overlay } from "./overlay.js";
import { ThreeProxy } from "./proxy.js";
import { Tracers } from "./tracers.js";

export function threeEngine(scene: Object3D): SpatialEngine<Object3D> {
  checkObject3D("createGunnery: scene", scene);
  return {
    proxies: new ProxyCache((object, proxies) => new ThreeProxy(object, proxies, scene)),
    graph: graphOf(scene),
    groupClass: "Group",
    withoutInstances: "is no InstancedMesh; use addBody",
    checkNode: checkObject3D,
    tracers: () => new Tracers(scene),
    overlay: () => new Overlay(scene),
  };
}
