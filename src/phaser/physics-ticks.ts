import type Phaser from "phaser";
import type { Flat } from "../2d/index.js";
import type { PhysicsTick } from "../adapter/binding.js";
import type { SceneObject } from "./scene-object.js";

/**
 * Arcade and Matter move sprites 60 times a second whatever the screen does, so a frame's movement says little about
 * speed. Nor does a body's `velocity`, which leaves out walls and moving platforms. The last tick's movement does.
 */
export class PhysicsTicks {
  #arcade: Phaser.Physics.Arcade.World | undefined;
  #inThisFrame = 0;
  /** In the last frame that had any. */
  #count = 1;

  watch(scene: Phaser.Scene): void {
    this.#arcade = scene.physics?.world?.on("worldstep", this.#tick, this);
  }

  endFrame(): void {
    this.#count = this.#inThisFrame || this.#count;
    this.#inThisFrame = 0;
  }

  destroy(): void {
    this.#arcade?.off("worldstep", this.#tick, this);
  }

  of({ body, parentContainer, scene }: SceneObject): PhysicsTick<Flat> | undefined {
    if (!body) return parentContainer ? this.of(parentContainer) : undefined;
    if ("positionPrev" in body) {
      const { position, positionPrev } = body;
      const { lastDelta, timeScale } = scene.matter.world.engine.timing as MatterJS.IEngineTimingOptions & {
        lastDelta: number;
      };
      const move = { x: position.x - positionPrev.x, y: position.y - positionPrev.y };
      return { move, intent: move, seconds: lastDelta / timeScale / 1000 };
    }
    const arcade = this.#arcade;
    if (!("deltaXFinal" in body) || !body.enable || !arcade?.fixedStep) return undefined;
    const move = { x: body.deltaXFinal(), y: body.deltaYFinal() };
    const length = body.moves ? this.#count / arcade.fps : 0;
    const intent = { x: body.velocity.x * length, y: body.velocity.y * length };
    return { move, intent, seconds: (this.#count * arcade.timeScale) / arcade.fps };
  }

  #tick(): void {
    this.#inThisFrame++;
  }
}
