// Runs in the page, where "three" is the oldest version that the adapter supports.
import { createGunnery } from "gunnery/three";
import * as THREE from "three";
import { colorsOf, HEIGHT, WIDTH } from "../flat/kit.js";

export async function setUp() {
  const renderer = new THREE.WebGPURenderer({ forceWebGL: true });
  renderer.setSize(WIDTH, HEIGHT);
  await renderer.init();
  const scene = new THREE.Scene();
  const camera = new THREE.OrthographicCamera(0, WIDTH, HEIGHT, 0, -100, 100);
  function photograph() {
    renderer.render(scene, camera);
    return colorsOf(renderer.domElement);
  }
  return { THREE, scene, gunnery: createGunnery(scene), photograph };
}
