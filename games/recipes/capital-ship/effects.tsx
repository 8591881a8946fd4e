import { useFrame } from "@react-three/fiber";
import type { Vector } from "gunnery/3d";
import { type ReactNode, useEffect, useState } from "react";
import { AdditiveBlending, BufferAttribute, BufferGeometry, CanvasTexture, Color, Vector3 } from "three";
import { useGunnery } from "../../../examples/fiber.js";
import { isShip, SIDES } from "./rules.js";
import { type Battle, bodyOf, healthOf } from "./state.js";

export const GLOW = new CanvasTexture(paintGlow());

function paintGlow(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fade = pen.createRadialGradient(16, 16, 0, 16, 16, 16);
  for (const [stop, color] of ["#fff", "#555", "#000"].entries()) fade.addColorStop(stop / 2, color);
  pen.fillStyle = fade;
  pen.fillRect(0, 0, 32, 32);
  return canvas;
}

/** Points of light that fly apart and fade. The newest takes the place of the oldest. */
class Sparks {
  readonly #places = new BufferAttribute(new Float32Array(3 * 1500), 3);
  readonly #colors = this.#places.clone();
  readonly #velocities = this.#places.clone();
  readonly geometry = new BufferGeometry().setAttribute("position", this.#places).setAttribute("color", this.#colors);
  #next = 0;

  emit({ x, y, z }: Vector, color: string, count = 1, speed = 1): void {
    const { r, g, b } = new Color(color);
    for (let made = 0; made < count; made++) {
      this.#next = (this.#next + 1) % this.#places.count;
      const velocity = new Vector3().randomDirection().multiplyScalar(speed * Math.random());
      this.#places.setXYZ(this.#next, x, y, z);
      this.#colors.setXYZ(this.#next, r, g, b);
      this.#velocities.setXYZ(this.#next, velocity.x, velocity.y, velocity.z);
    }
  }

  age(seconds: number): void {
    const [places, colors, fade] = [this.#places.array, this.#colors.array, Math.exp(-4 * seconds)];
    for (let index = 0; index < places.length; index++) {
      places[index] += this.#velocities.array[index] * seconds;
      colors[index] *= fade;
      // One that has gone out is put beyond the camera's reach, where it costs nothing to draw.
      if (index % 3 === 2 && colors[index] + colors[index - 2] < 0.01) places[index] = 1e6;
    }
    this.#places.needsUpdate = this.#colors.needsUpdate = true;
  }
}

export function Effects({ battle: { navy, raider } }: { battle: Battle }): ReactNode {
  const gunnery = useGunnery();
  const [sparks] = useState(() => new Sparks());
  useFrame((_, seconds) => {
    // The world stops when a ship is lost, but its explosion plays on.
    const hasWreck = [navy, raider].some(({ hull }) => healthOf(gunnery, hull) === 0);
    sparks.age(hasWreck ? seconds : seconds * gunnery.timeScale);
  });
  useEffect(() => () => sparks.geometry.dispose(), [sparks]);
  useEffect(
    () =>
      gunnery.on("afterStep", (seconds, events) => {
        gunnery.world.shells.forEach(({ position, velocity, data }) => {
          if (data !== "missile") return;
          for (let ago = 0; ago < seconds; ago += 0.025) {
            sparks.emit(new Vector3().copy(position).addScaledVector(velocity, -ago), "#a08068");
          }
        });
        for (const engine of [...navy.engines, ...raider.engines].map((part) => bodyOf(gunnery, part))) {
          if (engine && engine.health <= 0 && Math.random() < 20 * seconds)
            sparks.emit(engine.position, "#ff5a1e", 1, 12);
        }
        for (const event of events) {
          if (event.type === "fire" && event.data === "cannon") sparks.emit(event.position, "#ffe9b0", 3, 5);
          if (event.type !== "hit") continue;
          const shielded = [navy, raider].find(({ shield }) => shield.current === event.object);
          const isWreck = event.killed && isShip(event.body);
          if (isWreck) event.body.data.visible = false;
          const size = isWreck ? 600 : 2 + event.damage + (event.killed ? 20 : 0);
          sparks.emit(event.point, shielded ? SIDES[shielded.side].glow : "#ffa040", size, 5 * Math.sqrt(size));
        }
      }),
    [gunnery, sparks, navy, raider],
  );
  return (
    <points geometry={sparks.geometry} frustumCulled={false}>
      <pointsMaterial map={GLOW} size={7} vertexColors blending={AdditiveBlending} transparent depthWrite={false} />
    </points>
  );
}
