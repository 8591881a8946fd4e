import type { Gunnery } from "gunnery/phaser";
import Phaser from "phaser";
import { seeThrough } from "../common/see-through.js";
import { loadSprites } from "./art/sprites.js";
import type { FlakPage } from "./controls.js";
import type { Hud } from "./hud.js";
import type { Viewpoint } from "./rules/battlefield.js";
import type { Round } from "./rules/rounds.js";
import type { Unit } from "./rules/unit.js";
import { BattleView } from "./view/battle-view.js";
import type { Soundtrack } from "./view/soundtrack.js";

/** What the page has one of, whichever scene is running. */
export interface SceneServices {
  page: FlakPage;
  hud: Hud;
  soundtrack: Soundtrack;
}

/** A scene that shows a battle, alone or online. */
export abstract class FlakScene<Shown extends Viewpoint> extends Phaser.Scene {
  battle!: Shown;
  gunnery!: Gunnery<Unit, Round>;
  view!: BattleView;
  protected readonly page: FlakPage;
  #services: SceneServices;

  constructor(key: string, services: SceneServices) {
    super(key);
    this.page = services.page;
    this.#services = services;
  }

  preload(): void {
    loadSprites(this);
  }

  /** Draws the battle until the scene ends. `pace` is below 1 in slow motion. */
  protected present(
    gunnery: Gunnery<Unit, Round>,
    battle: Shown,
    { isSilent, pace }: { isSilent: boolean; pace(): number },
  ): void {
    const { page, hud, soundtrack } = this.#services;
    const view = new BattleView(this, gunnery, battle, isSilent ? undefined : soundtrack);
    Object.assign(this, { battle, gunnery, view });
    gunnery.drawShells = false;
    // The adapter steps the world on "postupdate". This listener is younger, so it sees the result.
    this.listen(this.events, "postupdate", () => {
      if (gunnery.debug !== page.showsOverlay) gunnery.debug = page.showsOverlay;
      view.draw(pace());
      hud.show(battle);
      seeThrough(page.hud, view.threatsInWindow);
    });
    // A paused scene has no updates, but its window can still change.
    this.listen(this.scale, "resize", () => view.reframe());
  }

  /** Until the scene ends. */
  protected listen(emitter: Phaser.Events.EventEmitter, event: string, listener: () => void): void {
    emitter.on(event, listener);
    this.events.once("shutdown", () => emitter.off(event, listener));
  }
}
