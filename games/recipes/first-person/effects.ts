import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Vector } from "gunnery/3d";
import { feet, sentry } from "./fighters.js";
import { gunnery, world } from "./scene.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";

const MOST_SPECKS = 800;
const specks = Object.assign(CreateSphere("", { diameter: 1, segments: 3 }), { alwaysSelectAsActiveMesh: true });
specks.material = Object.assign(new StandardMaterial(""), { disableLighting: true, emissiveColor: Color3.White() });
const [matrices, colors] = [16, 4].map((size) => new Float32Array(size * MOST_SPECKS));
specks.thinInstanceSetBuffer("matrix", matrices, 16, false);
specks.thinInstanceSetBuffer("color", colors, 4, false);
gunnery.drawShells = false;

let debris: { at: Vector3; velocity: Vector3; size: number; color: string; ends: number }[] = [];
let fallen: { root: TransformNode; at: number }[] = [];
export const vector3 = ({ x, y, z }: Vector): Vector3 => new Vector3(x, y, z);

export function burst(at: Vector, color: string, count: number, speed: number, size: number): void {
  for (let piece = 0; piece < count; piece++) {
    const velocity = Vector3.Random(-speed, speed).addInPlaceFromFloats(0, speed / 2, 0);
    debris.push({ at: vector3(at), velocity, size, color, ends: world.time + 0.2 + 0.4 * Math.random() });
  }
}

export function muzzleFlash(at: Vector, size: number): void {
  debris.push({ at: vector3(at), velocity: Vector3.Zero(), size, color: "#ffd86b", ends: world.time + 0.05 });
}

/** Tips a dead enemy over, and disposes of it a few seconds later. */
export function topple(root: TransformNode): void {
  fallen.push({ root, at: world.time });
}

export function moveEffects(seconds: number): void {
  debris = debris.filter(({ ends }) => ends > world.time);
  for (const { at, velocity } of debris)
    at.addInPlace(velocity.addInPlaceFromFloats(0, -9.8 * seconds, 0).scale(seconds));
  for (const { root, at } of fallen) {
    root.rotation.x = -Math.min(1.5, 9 * (world.time - at) ** 2);
    if (world.time > at + 4) root.dispose();
  }
  fallen = fallen.filter(({ root }) => !root.isDisposed());
}

/** Draws the shells, the debris and the sentry's warning light as thin instances of one ball. */
export function drawSpecks(): void {
  let count = 0;
  const add = (at: Vector3, color: string, size: number, streak = Vector3.Zero()): void => {
    if (count === MOST_SPECKS) return;
    const turn = Quaternion.FromEulerAngles(
      -Math.atan2(streak.y, Math.hypot(streak.x, streak.z)),
      Math.atan2(streak.x, streak.z),
      0,
    );
    Matrix.Compose(new Vector3(size, size, size + streak.length()), turn, at.add(streak.scale(0.5))).copyToArray(
      matrices,
      16 * count,
    );
    Color3.FromHexString(color)
      .toColor4()
      .toArray(colors, 4 * count++);
  };
  world.shells.forEach(({ position, velocity, data, age }) => {
    if (data === "grenade") add(vector3(position), age % 0.3 < 0.15 ? "#ff2a1a" : "#20241c", 0.22);
    else add(vector3(position), "#fff0a0", 0.035, vector3(velocity).scale(-Math.min(age, 0.025)));
  });
  for (const { at, color, size, ends } of debris) add(at, color, size * Math.min(1, 4 * (ends - world.time)));
  if (sentry.status === "winding-up" && !sentry.removed) {
    add(vector3(sentry.muzzle), "#ff2a1a", 0.05, vector3(sentry.direction).scale(sentry.range));
  }
  specks.setEnabled(count > 0);
  specks.thinInstanceCount = Math.max(count, 1);
  for (const buffer of ["matrix", "color"]) specks.thinInstanceBufferUpdated(buffer);
}

let audio: AudioContext | undefined;

/** A browser allows sound only after a click or a key. */
export function startAudio(): void {
  audio ??= new AudioContext();
}

/** A burst of noise, which is quieter from further away. */
export function bang(at: Vector, pitch: number, seconds: number): void {
  if (!audio) return;
  const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
  const volume = 2 / (5 + Vector3.Distance(vector3(at), feet.position));
  const samples = buffer.getChannelData(0);
  samples.set(samples.map((_, index) => volume * (2 * Math.random() - 1) * (1 - index / samples.length) ** 3));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new BiquadFilterNode(audio, { frequency: pitch })).connect(audio.destination);
  source.start();
}
