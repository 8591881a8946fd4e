import { degToRad } from "gunnery";
import { OVERLAY_COLORS } from "gunnery/three";
import { GamePage } from "../common/page.js";
import { type Action, CONTROLS, Command } from "./command.js";
import { debrief, ENDING } from "./debrief.js";
import { GUIDE, KNOCKED_OUT, MISSILES, offerTips } from "./guide.js";
import { Hud } from "./hud/hud.js";
import { Noises } from "./noises.js";
import { Autopilot } from "./rules/autopilot.js";
import { Battle, isMissileAt, type Report } from "./rules/battle.js";
import { bearingTo } from "./rules/chart.js";
import { MISSIONS } from "./rules/missions.js";
import { ADMIRING, CHASING, ChaseCamera } from "./view/camera.js";
import { Governor } from "./view/quality.js";
import { Scenery } from "./view/scenery.js";
import { Screen } from "./view/screen.js";

/** Slower than this, the battle slows down instead of jumping. */
const LONGEST_STEP = 0.2;
/** Seconds to watch the last ship go down before the result is shown. */
const AFTERMATH = 4;

/** Joins a battle to the page, the picture and whoever commands the ship. */
export class Game {
  readonly page = new GamePage<Action>({
    title: "Warships",
    tagline: "One destroyer, four turrets, no quarter.",
    levels: MISSIONS,
    ending: ENDING,
    controls: CONTROLS,
    guide: GUIDE,
    overlayColours: OVERLAY_COLORS,
    onStart: (level) => this.#begin(level, "player"),
    onTitle: () => this.#begin(this.#level, "autopilot"),
  });
  readonly camera = new ChaseCamera();
  readonly governor = new Governor();
  battle!: Battle;
  #commander!: Command | Autopilot;
  readonly #scenery = new Scenery();
  readonly #screen = new Screen(this.page.stage);
  readonly #hud = new Hud(this.page.hud, this.page.panel);
  readonly #noises = new Noises(this.page.sound, this.camera);
  #level = 0;
  #sinceOutcome = 0;
  #hasWarnedOfMissiles = false;

  constructor() {
    this.#begin(0, "autopilot");
  }

  frame(elapsed: number): void {
    this.governor.observe(elapsed);
    const { quality } = this.governor;
    const { lens } = this.camera;
    lens.aspect = innerWidth / innerHeight;
    lens.updateProjectionMatrix();
    this.#scenery.adjust(quality, degToRad(lens.fov) / innerHeight);
    if (this.page.state !== "paused") this.advance(Math.min(elapsed, LONGEST_STEP));
    // The overlay's labels are in the picture, and could not be read at less.
    const resolution = Math.max(quality.resolution, this.page.showsOverlay ? 1 : 0);
    this.#screen.draw(this.battle.scene, lens, { ...quality, resolution });
  }

  /** Moves the game on, without drawing it. */
  advance(seconds: number): void {
    const { battle, camera } = this;
    const commander = this.#commander;
    commander.update(seconds);
    battle.gunnery.debug = this.page.showsOverlay;
    const report = battle.update(seconds);
    if (commander instanceof Autopilot) {
      camera.zoom(false, { x: 0.5, y: 0.5 }, seconds);
      if (commander.target) camera.swingToward(battle.player.position, commander.target.unit.position, 0.7, seconds);
    }
    camera.follow(battle.player, battle.mission.islands, seconds);
    this.#scenery.update(battle, report, seconds);
    if (commander instanceof Command) this.#tellPlayer(report, commander);
    if (battle.outcome) this.#conclude(seconds);
  }

  #begin(level: number, commander: "player" | "autopilot"): void {
    const battle = new Battle(MISSIONS[level], Math.floor(Math.random() * 2 ** 31));
    const { player, mission } = battle;
    this.battle?.gunnery.destroy();
    this.battle = battle;
    this.#level = level;
    this.#sinceOutcome = 0;
    this.#hasWarnedOfMissiles = false;
    this.#commander =
      commander === "player" ? new Command(this.page.input, battle, this.camera) : new Autopilot(battle);
    this.camera.stance = commander === "player" ? CHASING : ADMIRING;
    this.camera.bearing = bearingTo(player.position, battle.enemiesOf(player)[0].position);
    this.camera.follow(player, mission.islands, 0);
    this.#scenery.dress(battle);
    this.#hud.begin(battle);
  }

  #tellPlayer(report: Report, command: Command): void {
    const { battle, camera } = this;
    const { player } = battle;
    this.#hud.update(battle, report, camera, command);
    if (this.page.state === "playing") this.#noises.update(battle, report);
    if (!battle.outcome) offerTips(this.page.notices, this.page.input.device, player.position);
    const shots = report.events.filter(({ type, data }) => type === "fire" && data.kind === "shell");
    if (shots.some(({ owner }) => owner === player.body)) camera.jolt(0.35);
    if (report.blows.some(({ unit, mount }) => unit === player && !mount)) camera.jolt(1.6);
    if (report.knockedOut.some(({ unit }) => unit === player)) this.page.notices.announce(KNOCKED_OUT);
    for (const unit of report.destroyed) {
      const fate = unit.sailing ? "sunk" : "silenced";
      const whose = unit.team === player.team ? "Our" : "Enemy";
      this.page.notices.announce(
        unit === player ? "Abandon ship!" : `${whose} ${unit.type.name.toLowerCase()} ${fate}.`,
      );
    }
    // It is given only once, so it comes last, where no other notice of this frame can replace it.
    if (!this.#hasWarnedOfMissiles && report.events.some((event) => isMissileAt(player, event))) {
      this.#hasWarnedOfMissiles = true;
      this.page.notices.announce(MISSILES);
    }
  }

  #conclude(seconds: number): void {
    this.page.decide(debrief(this.battle));
    this.#sinceOutcome += seconds;
    if (this.#sinceOutcome < AFTERMATH) return;
    if (this.page.state === "title") this.#begin((this.#level + 1) % MISSIONS.length, "autopilot");
    else this.page.showResult();
  }
}
