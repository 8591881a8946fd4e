import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { createGunnery } from "gunnery/babylon";
import { type Round, resolveHit, type Surface, type Triple } from "./rules.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";

export const canvas = document.getElementById("view") as HTMLCanvasElement;
export const engine = new Engine(canvas, true);
export const scene = new Scene(engine);
export const gunnery = createGunnery<Surface, Round>(scene, { gravity: { x: 0, y: -9.8, z: 0 } });
export const { world } = gunnery;
world.resolveHit = resolveHit;

const SKY = Color3.FromHexString("#a9c6dd");
Object.assign(scene, { clearColor: SKY.toColor4(), fogColor: SKY, fogMode: Scene.FOGMODE_EXP2, fogDensity: 0.011 });
Object.assign(new HemisphericLight("sky", Vector3.Up()), { intensity: 0.7, groundColor: new Color3(0.5, 0.42, 0.36) });
const sun = new DirectionalLight("sun", new Vector3(-0.55, -0.75, 0.4));
Object.assign(sun, { diffuse: new Color3(0.75, 0.66, 0.5), autoCalcShadowZBounds: true });
const shadows = Object.assign(new ShadowGenerator(2048, sun), { usePercentageCloserFiltering: true, bias: 0.003 });

const paints = new Map<string, StandardMaterial>();

function paint(color: string): StandardMaterial {
  const material = paints.get(color) ?? new StandardMaterial(color);
  paints.set(color, material);
  return Object.assign(material, { diffuseColor: Color3.FromHexString(color), specularColor: Color3.Black() });
}

/** A material of speckled slabs, so that the eye can judge distance. */
export function slabs(color: string, repeats: number): StandardMaterial {
  const texture = new DynamicTexture(color, 128, scene, true);
  const context = texture.getContext();
  for (let speck = 0; speck < 32 * 32; speck++) {
    const [x, y] = [speck % 32, speck >> 5];
    context.fillStyle = `hsl(0 0% ${(x === 0 || y % 16 === 0 ? 78 : 93) + 7 * Math.random()}%)`;
    context.fillRect(4 * x, 4 * y, 4, 4);
  }
  texture.update();
  const tiling = { uScale: repeats, vScale: repeats, wrapU: 1, wrapV: 1 };
  return Object.assign(paint(color), { diffuseTexture: Object.assign(texture, tiling) });
}

export function place<Node extends TransformNode>(node: Node, at: Triple, parent: TransformNode | null = null): Node {
  node.position.set(...at);
  return Object.assign(node, { parent });
}

export function draw(mesh: Mesh, color: string, at: Triple, parent?: TransformNode): Mesh {
  shadows.addShadowCaster(mesh);
  return place(Object.assign(mesh, { material: paint(color), receiveShadows: true }), at, parent);
}

export const group = (at: Triple, parent?: TransformNode): TransformNode => place(new TransformNode(""), at, parent);
export const block = ([width, height, depth]: Triple, color: string, at: Triple, parent?: TransformNode): Mesh =>
  draw(CreateBox("", { width, height, depth, wrap: true }), color, at, parent);
