import { createGunnery } from "gunnery/phaser";
import { Commander } from "./commander.js";
import { FlakScene, type SceneServices } from "./flak-scene.js";
import { LEVELS } from "./levels/index.js";
import { resultOf } from "./result.js";
import { Autopilot } from "./rules/autopilot.js";
import { Battle } from "./rules/battle.js";
import type { Round } from "./rules/rounds.js";
import type { Unit } from "./rules/unit.js";

/** The last blow is shown slowly, for this many seconds of the battle, and the result comes a little later. */
const SLOW_MOTION = { seconds: 0.3, pace: 0.3 };
const RESULT_DELAY = 1.3;

/** Joins the rules, the gunnery adapter, the view and the page, for one level at a time. */
export class BattleScene extends FlakScene<Battle> {
  #level = 0;
  #isDemo = true;
  #commander!: Commander;

  constructor(services: SceneServices) {
    super("battle", services);
  }

  /** Begins a level afresh. With none given, the game plays itself. */
  play(level?: number): void {
    this.#isDemo = level === undefined;
    this.#level = level ?? this.#level;
    // Until the sprites have loaded there is nothing to restart, and `create` is still to come.
    if (this.battle) this.scene.restart();
  }

  setPaused(isPaused: boolean): void {
    if (!this.battle) return;
    this.#commander.holdFire();
    if (isPaused) this.scene.pause();
    else this.scene.resume();
  }

  create(): void {
    const gunnery = createGunnery<Unit, Round>(this, { seed: this.#level });
    const battle = new Battle(gunnery.world, LEVELS[this.#level], (news) => this.view.showNews(news));
    this.present(gunnery, battle, { isSilent: this.#isDemo, pace: () => gunnery.timeScale });
    const { view } = this;
    for (const type of ["fire", "hit", "expire"] as const) {
      gunnery.on(type, (event) => {
        view.showEvent(event);
        battle.resolve(event);
      });
    }
    this.listen(this.events, "postupdate", () => battle.outcome && this.page.decide(resultOf(battle, battle.outcome)));

    const { input } = this.page;
    const autopilot = new Autopilot(battle, battle.router, battle.player);
    const commander = new Commander(input, battle);
    this.#commander = commander;
    gunnery.on("beforeStep", (seconds) => {
      const orders = this.#isDemo ? autopilot.orders() : commander.orders(view.camera.toWorld(input.pointer), seconds);
      battle.advance(seconds, orders);
      view.aim = this.#isDemo || battle.outcome ? undefined : orders.aim;
    });
    this.setPaused(this.page.state === "paused");
  }

  override update(): void {
    const { battle, gunnery } = this;
    const sinceEnd = battle.world.time - (battle.outcome?.time ?? Infinity);
    gunnery.timeScale = sinceEnd >= 0 && sinceEnd < SLOW_MOTION.seconds ? SLOW_MOTION.pace : 1;

    if (sinceEnd < RESULT_DELAY) return;
    if (!this.#isDemo) this.page.showResult();
    else {
      this.#level = (this.#level + 1) % LEVELS.length;
      this.play();
    }
  }
}
