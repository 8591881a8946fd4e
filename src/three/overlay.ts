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
import { bodyColor, isSolid, OVERLAY_COLORS } from "../adapter/style.js";
import { addDrawing } from "./drawing.js";
import { Labels } from "./labels.js";
import { linesOf } from "./turret-lines.js";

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
    // Any patch of an endless plane would look like a thing of its own.
    const bodies = [...world.bodies].filter((body) => isSolid(body) && body.shape.kind !== "plane");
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
    const positions: number[] = [];
    const colors: number[] = [];
    for (const turret of world.turrets) {
      const { r, g, b } = new Color(OVERLAY_COLORS.status[turret.status]);
      for (const line of linesOf(world, turret)) {
        for (let end = 1; end < line.length; end++) {
          positions.push(...line[end - 1], ...line[end]);
          colors.push(r, g, b, r, g, b);
        }
      }
    }
    this.#guns.geometry.dispose();
    this.#guns.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positions, 3))
      .setAttribute("color", new Float32BufferAttribute(colors, 3));
  }
}
