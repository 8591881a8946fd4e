import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  Float32BufferAttribute,
  type Group,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
} from "three";
import type { Shape, Solid } from "../3d/index.js";
import type { Drawing } from "../adapter/binding.js";
import type { AnyBody, AnyWorld } from "../adapter/core.js";
import { outlinedBodies, turretLines } from "../adapter/spatial/overlay.js";
import { bodyColor } from "../adapter/style.js";
import { addDrawing } from "./drawing.js";
import { Labels } from "./labels.js";

type Wire = LineSegments<BufferGeometry, LineBasicMaterial>;

/** Draws what the engine sees: hulls, and each turret's arc, line of fire, aim point and status. */
export class Overlay implements Drawing<Solid> {
  readonly #group: Group;
  readonly #labels: Labels;
  readonly #hulls = new Map<object, Wire>();
  readonly #wireframes = new Map<Shape, BufferGeometry>();
  readonly #guns: Wire = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, transparent: true, depthTest: false, fog: false, toneMapped: false }),
  );
  /** The last that rendered the overlay; the game never has to name it. */
  #view: { camera: Camera; height: number } | undefined;

  constructor(scene: Object3D) {
    this.#group = addDrawing(scene, "gunnery overlay").add(this.#guns);
    this.#labels = new Labels(this.#group);
    this.#guns.frustumCulled = false;
    this.#guns.onBeforeRender = ({ domElement }, _scene, camera): void => {
      this.#view = { camera, height: domElement.clientHeight || domElement.height };
    };
  }

  get isLost(): boolean {
    return !this.#group.parent;
  }

  draw(world: AnyWorld<Solid>): void {
    const bodies = outlinedBodies(world);
    this.#keepOnly(bodies);
    for (const body of bodies) this.#drawHull(body);
    this.#drawTurrets(world);
    if (this.#view) this.#labels.draw(world.turrets, this.#view.camera, this.#view.height);
  }

  destroy(): void {
    this.#keepOnly([]);
    this.#guns.geometry.dispose();
    this.#guns.material.dispose();
    this.#labels.destroy();
    this.#group.removeFromParent();
  }

  #keepOnly(bodies: readonly AnyBody<Solid>[]): void {
    const used = new Set<object>(bodies.flatMap((body) => [body, body.shape]));
    for (const [body, wire] of this.#hulls) {
      if (used.has(body)) continue;
      wire.removeFromParent().material.dispose();
      this.#hulls.delete(body);
    }
    for (const [shape, geometry] of this.#wireframes) {
      if (used.has(shape)) continue;
      geometry.dispose();
      this.#wireframes.delete(shape);
    }
  }

  #drawHull(body: AnyBody<Solid>): void {
    const { shape, position, rotation } = body;
    const geometry =
      this.#wireframes.get(shape) ??
      new BufferGeometry().setAttribute("position", new BufferAttribute(shape.wireframe(), 3));
    this.#wireframes.set(shape, geometry);
    const wire = this.#hulls.get(body) ?? this.#addHull(body, geometry);
    wire.geometry = geometry;
    wire.material.color.set(bodyColor(body));
    wire.position.copy(position);
    wire.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  }

  #addHull(body: object, geometry: BufferGeometry): Wire {
    const wire = new LineSegments(
      geometry,
      new LineBasicMaterial({ transparent: true, opacity: 0.7, toneMapped: false }),
    );
    this.#hulls.set(body, wire);
    this.#group.add(wire);
    return wire;
  }

  #drawTurrets(world: AnyWorld<Solid>): void {
    const { positions, colors } = turretLines(world);
    const color = new Color();
    const channels = colors.flatMap((hex) => color.set(hex).toArray());
    this.#guns.geometry.dispose();
    this.#guns.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positions, 3))
      .setAttribute("color", new Float32BufferAttribute(channels, 3));
  }
}
