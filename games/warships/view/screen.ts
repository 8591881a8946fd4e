import { type PerspectiveCamera, type Scene, Vector2, WebGLRenderer } from "three";
import type { Quality } from "./quality.js";

/** The canvas, kept at the size of the window and at the quality asked for. */
export class Screen {
  readonly #holder: HTMLElement;
  #renderer: WebGLRenderer | undefined;
  #frills = false;

  constructor(holder: HTMLElement) {
    this.#holder = holder;
  }

  draw(scene: Scene, lens: PerspectiveCamera, quality: Quality): void {
    const renderer = this.#rendererFor(quality);
    const pixelRatio = Math.min(quality.resolution, devicePixelRatio);
    const { x: width, y: height } = renderer.getSize(new Vector2());
    if (width !== innerWidth || height !== innerHeight || pixelRatio !== renderer.getPixelRatio()) {
      renderer.setPixelRatio(pixelRatio);
      renderer.setSize(innerWidth, innerHeight);
    }
    renderer.render(scene, lens);
  }

  /** Antialiasing is fixed when a context is made, so giving it up takes a new canvas. */
  #rendererFor({ frills }: Quality): WebGLRenderer {
    if (this.#renderer && this.#frills === frills) return this.#renderer;
    this.#renderer?.dispose();
    this.#renderer?.forceContextLoss();
    this.#frills = frills;
    this.#renderer = new WebGLRenderer({ antialias: frills, powerPreference: "high-performance" });
    this.#renderer.shadowMap.enabled = frills;
    this.#holder.replaceChildren(this.#renderer.domElement);
    return this.#renderer;
  }
}
