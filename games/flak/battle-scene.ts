import { createGunnery, type Gunnery } from "gunnery/phaser";
import Phaser from "phaser";
import { seeThrough } from "../common/see-through.js";
import { loadSprites } from "./art/sprites.js";
import { Commander } from "./commander.js";
import type { FlakPage } from "./controls.js";
import { Hud } from "./hud.js";
import { LEVELS } from "./levels/index.js";
import { resultOf } from "./result.js";
import { Autopilot } from "./rules/autopilot.js";
import { Battle } from "./rules/battle.js";
import type { Round } from "./rules/rounds.js";
import type { Unit } from "./rules/unit.js";
import { BattleView } from "./view/battle-view.js";
import { Soundtrack } from "./view/soundtrack.js";

/** The last blow is shown slowly, for this many seconds of the battle, and the result comes a little later. */
const SLOW_MOTION = { seconds: 0.3, pace: 0.3 };
const RESULT_DELAY = 1.3;

/** Joins the rules, the gunnery adapter, the view and the page, for one level at a time. */
export class BattleScene extends Phaser.Scene {
  battle!: Battle;
  gunnery!: Gunnery<Unit, Round>;
  view!: BattleView;
  #page: FlakPage;
  #hud: Hud;
  #soundtrack: Soundtrack;
  #level = 0;
  #isDemo = true;
  #commander!: Commander;

  constructor(page: FlakPage) {
    super("battle");
    this.#page = page;
    this.#hud = new Hud(page);
    this.#soundtrack = new Soundtrack(page.sound);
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

  preload(): void {
    loadSprites(this);
  }

  create(): void {
    const gunnery = createGunnery<Unit, Round>(this, { seed: this.#level });
    gunnery.drawShells = false;
    const battle = new Battle(gunnery.world, LEVELS[this.#level], (news) => view.showNews(news));
    const view = new BattleView(this, gunnery, battle, this.#isDemo ? undefined : this.#soundtrack);
    for (const type of ["fire", "hit", "expire"] as const) {
      gunnery.on(type, (event) => {
        view.showEvent(event);
        battle.resolve(event);
      });
    }
    // The adapter steps the world on "postupdate". This listener is younger, so it sees the result.
    const afterStep = (): void => {
      view.draw(gunnery.timeScale);
      this.#hud.show(battle);
      seeThrough(this.#page.hud, view.threatsInWindow);
      if (battle.outcome) this.#page.decide(resultOf(battle, battle.outcome));
    };
    this.events.on("postupdate", afterStep).once("shutdown", () => this.events.off("postupdate", afterStep));
    // A paused scene has no updates, but its window can still change.
    const reframe = (): void => view.reframe();
    this.scale.on("resize", reframe);
    this.events.once("shutdown", () => this.scale.off("resize", reframe));

    const { input } = this.#page;
    const autopilot = new Autopilot(battle);
    const commander = new Commander(input, battle);
    this.#commander = commander;
    gunnery.on("beforeStep", (seconds) => {
      const orders = this.#isDemo ? autopilot.orders() : commander.orders(view.camera.toWorld(input.pointer), seconds);
      battle.advance(seconds, orders);
      view.aim = this.#isDemo || battle.outcome ? undefined : orders.aim;
    });
    Object.assign(this, { battle, gunnery, view });
    this.setPaused(this.#page.state === "paused");
  }

  override update(): void {
    const { battle, gunnery } = this;
    const sinceEnd = battle.world.time - (battle.outcome?.time ?? Infinity);
    gunnery.timeScale = sinceEnd >= 0 && sinceEnd < SLOW_MOTION.seconds ? SLOW_MOTION.pace : 1;
    gunnery.debug = this.#page.showsOverlay;

    if (sinceEnd < RESULT_DELAY) return;
    if (!this.#isDemo) this.#page.showResult();
    else {
      this.#level = (this.#level + 1) % LEVELS.length;
      this.play();
    }
  }
}
