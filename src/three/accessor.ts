import { Matrix3, Matrix4, type Object3D, Vector3 } from "three";
import type { Solid, Vector } from "../3d/index.js";
import type { TransformAccessor } from "../adapter/binding.js";
import type { ScenePose } from "../adapter/poses.js";
import { freshen, isWithin } from "./objects.js";
import { quaternionOf } from "./poses.js";
import { SolidTransform } from "./transform.js";

const IDENTITY = new Matrix4();
const present = new Matrix4();
const other = new Matrix4();

/** From an object's own frame to the scene's, which is the world's. */
export function matrixIn(scene: Object3D, object: Object3D | null, out = new Matrix4()): Matrix4 {
  if (!object || object === scene) return out.identity();
  freshen(object);
  out.copy(object.matrixWorld);
  const isPlain = scene.matrixWorld.equals(IDENTITY) || !isWithin(object, scene);
  return isPlain ? out : out.premultiply(other.copy(scene.matrixWorld).invert());
}

/** From one object's frame to another's. Within that other it chains local matrices, so no scale of 0 above can spoil it. */
export function matrixBetween(scene: Object3D, object: Object3D, frame: Object3D): Matrix4 {
  if (object === frame) return new Matrix4();
  if (!object.parent || !isWithin(object, frame))
    return matrixIn(scene, frame).invert().multiply(matrixIn(scene, object));
  freshen(object);
  return matrixBetween(scene, object.parent, frame).multiply(object.matrix);
}

/** A direction of the world in an object's frame, through every scale and mirror above it. */
export function intoFrame(scene: Object3D, object: Object3D | null, direction: Vector): Vector3 {
  return new Vector3().copy(direction).applyMatrix3(new Matrix3().setFromMatrix4(matrixIn(scene, object)).invert());
}

/** Moves an object by a step in the world. */
export function nudge(scene: Object3D, object: Object3D, step: Vector): void {
  object.position.add(intoFrame(scene, object.parent, step));
  object.updateMatrix();
}

/** Reads and writes where an object is. */
export class ObjectAccessor implements TransformAccessor<Solid> {
  readonly #scene: Object3D;
  readonly #object: Object3D;
  readonly #matrix = new Matrix4();
  #transform: SolidTransform | undefined;

  constructor(scene: Object3D, object: Object3D) {
    this.#scene = scene;
    this.#object = object;
  }

  /** The same object for as long as nothing changes. */
  read(): SolidTransform {
    matrixIn(this.#scene, this.#object, present);
    if (!this.#transform || !present.equals(this.#matrix)) {
      this.#transform = new SolidTransform(this.#matrix.copy(present), this.#object.scale, this.#transform);
    }
    return this.#transform;
  }

  put(pose: ScenePose<Solid>): void {
    const [scene, object] = [this.#scene, this.#object];
    if (!object.matrixAutoUpdate) object.matrix.decompose(object.position, object.quaternion, object.scale);
    const outer = new SolidTransform(matrixIn(scene, object.parent), { x: 1, y: 1, z: 1 });
    object.quaternion.multiplyQuaternions(outer.rotation.invert(), quaternionOf(pose));
    object.position.set(0, 0, 0);
    object.updateMatrix();
    nudge(scene, object, new Vector3().subVectors(pose.position, this.read().position));
  }
}
