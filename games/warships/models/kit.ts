import {
  BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  MeshLambertMaterial,
  Quaternion,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = readonly [x: number, y: number, z: number];

/** Every model carries its colours in its vertices, so one material serves them all. */
export const PAINTED = new MeshLambertMaterial({ vertexColors: true });

export interface Block {
  /** The middle of its floor. */
  at: Triple;
  size: Triple;
  color: number;
  roof?: number;
  /** How much is cut off the front corners, and the back ones. */
  chamfer?: readonly [front: number, back: number];
  /** The roof's size as a share of the floor's. */
  taper?: number;
  /** How far the roof is set back toward -x. */
  rake?: number;
}

/** Gathers coloured parts into one geometry, so that a model is one draw call and one shape to hit. */
export class Kit {
  #parts: BufferGeometry[] = [];
  #positions: number[] = [];
  #colors: number[] = [];

  /** A flat convex face, anticlockwise from outside. `shades` darken its corners. */
  face(corners: readonly Triple[], color: number | Color, shades: readonly number[] = []): void {
    const { r, g, b } = new Color(color);
    for (let last = 2; last < corners.length; last++) {
      for (const index of [0, last - 1, last]) {
        const shade = shades[index] ?? 1;
        this.#positions.push(...corners[index]);
        this.#colors.push(r * shade, g * shade, b * shade);
      }
    }
  }

  /** A deckhouse. Its walls darken toward the floor, which stands in for soft shadow. */
  block({ at, size, color, roof = color, chamfer = [0, 0], taper = 1, rake = 0 }: Block): void {
    const [x, z] = [size[0] / 2, size[2] / 2];
    const [front, back] = chamfer;
    const starboard = [
      ...(back ? [[-x, z - back]] : []),
      [back - x, z],
      [x - front, z],
      ...(front ? [[x, z - front]] : []),
    ];
    const plan = [...starboard, ...starboard.map(([along, across]) => [along, -across]).reverse()];
    const floor = plan.map(([along, across]): Triple => [at[0] + along, at[1], at[2] + across]);
    const top = plan.map(
      ([along, across]): Triple => [at[0] + along * taper - rake, at[1] + size[1], at[2] + across * taper],
    );
    const foot = Math.max(0.55, 1 - size[1] * 0.14);
    floor.forEach((corner, index) => {
      const next = (index + 1) % floor.length;
      this.face([corner, floor[next], top[next], top[index]], color, [foot, foot]);
    });
    this.face(top, roof);
  }

  /** A round spar, barrel or drum. */
  rod(from: Triple, to: Triple, radius: number, color: number, endRadius: number = radius): void {
    const start = new Vector3(...from);
    const span = new Vector3(...to).sub(start);
    const length = span.length();
    const geometry = new CylinderGeometry(endRadius, radius, length, radius > 1 ? 12 : 5, 1, radius < 0.3)
      .translate(0, length / 2, 0)
      .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.normalize()))
      .translate(...from);
    this.add(geometry, color);
  }

  /** Any of three's indexed primitives, already in place. */
  add(primitive: BufferGeometry, color: number): void {
    const part = primitive.toNonIndexed().deleteAttribute("uv");
    const rgb = new Color(color).toArray();
    const colors = Array.from({ length: part.attributes.position.count }, () => rgb).flat();
    this.#parts.push(part.setAttribute("color", new Float32BufferAttribute(colors, 3)));
  }

  build(): BufferGeometry {
    const faces = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colors, 3));
    faces.computeVertexNormals();
    return mergeGeometries([faces, ...this.#parts]);
  }
}
