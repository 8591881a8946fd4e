import type { Vector, WorldOptions } from "gunnery/3d";
import type { Gunnery } from "gunnery/three";

/** An engine's object. The scenes only pass these back to the stage that made them. */
export type SceneNode = Parameters<Gunnery["refresh"]>[0];

export interface Pose {
  readonly position: Vector;
  /** About y. */
  heading: number;
}

/** The few calls that the scenes need from a 3D engine. Both adapters have the same members, so three's type stands for both. */
export interface Stage {
  readonly gunnery: Gunnery;
  group(parent?: SceneNode): SceneNode;
  /** Returns a function that makes copies of a box, which share their geometry. */
  boxes(width: number, height: number, depth: number, ahead?: number): (parent?: SceneNode) => SceneNode;
  /** A mesh that draws a cube for each of the matrices. */
  instances(matrices: Float32Array): Parameters<Gunnery["addInstances"]>[0];
  place(node: SceneNode, pose: Pose): void;
  destroy(node: SceneNode): void;
}

/** Each returns a function that makes an empty scene. An engine loads only when it is asked for. */
export const STAGES: Record<string, () => Promise<(options?: WorldOptions) => Stage>> = {
  async "three.js"() {
    const [THREE, { createGunnery }] = await Promise.all([import("three"), import("gunnery/three")]);
    return (options) => {
      const scene = new THREE.Scene();
      const material = new THREE.MeshBasicMaterial();
      const add = <Added extends SceneNode>(node: Added, parent: SceneNode = scene): Added => {
        parent.add(node);
        return node;
      };
      return {
        gunnery: createGunnery(scene, options),
        group: (parent) => add(new THREE.Group(), parent),
        boxes(width, height, depth, ahead = 0) {
          const geometry = new THREE.BoxGeometry(width, height, depth).translate(ahead, 0, 0);
          return (parent) => add(new THREE.Mesh(geometry, material), parent);
        },
        instances(matrices) {
          const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), material, matrices.length / 16);
          return add(Object.assign(mesh, { instanceMatrix: new THREE.InstancedBufferAttribute(matrices, 16) }));
        },
        place(node, { position, heading }) {
          node.position.copy(position);
          node.rotation.y = heading;
        },
        destroy: (node) => node.removeFromParent(),
      };
    };
  },

  async "Babylon.js"() {
    // The whole of Babylon.js takes longer to load than a scene takes to time.
    const BABYLON = {
      ...(await import("@babylonjs/core/Engines/nullEngine.js")),
      ...(await import("@babylonjs/core/Maths/math.vector.js")),
      ...(await import("@babylonjs/core/Meshes/Builders/boxBuilder.js")),
      ...(await import("@babylonjs/core/Meshes/instancedMesh.js")),
      ...(await import("@babylonjs/core/Meshes/transformNode.js")),
      ...(await import("@babylonjs/core/Misc/logger.js")),
      ...(await import("@babylonjs/core/scene.js")),
    };
    const { createGunnery } = await import("gunnery/babylon");
    BABYLON.Logger.LogLevels = BABYLON.Logger.NoneLogLevel;
    const own = (node: unknown): import("@babylonjs/core").TransformNode => node as never;
    return (options) => {
      const scene = new BABYLON.Scene(new BABYLON.NullEngine());
      const add = (node: object, parent?: SceneNode): never => Object.assign(node, { parent: parent ?? null }) as never;
      return {
        gunnery: createGunnery(scene, options) as never,
        group: (parent) => add(new BABYLON.TransformNode("", scene), parent),
        boxes(width, height, depth, ahead = 0) {
          const source = BABYLON.CreateBox("", { width, height, depth }, scene);
          source.bakeTransformIntoVertices(BABYLON.Matrix.Translation(ahead, 0, 0));
          return (parent) => add(source.createInstance(""), parent);
        },
        instances(matrices) {
          const mesh = BABYLON.CreateBox("", { size: 2 }, scene);
          mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
          return add(mesh);
        },
        place(node, { position: { x, y, z }, heading }) {
          own(node).position.set(x, y, z);
          own(node).rotation.y = heading;
        },
        destroy: (node) => own(node).dispose(),
      };
    };
  },
};
