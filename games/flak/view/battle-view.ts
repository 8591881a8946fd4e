import type { FireEvent, HitEvent, Vector, WorldEvent } from "gunnery/2d";
import type { Gunnery } from "gunnery/phaser";
import type Phaser from "phaser";
import { ahead, bearing, distance } from "../../common/vectors.js";
import { PALETTES } from "../art/palette.js";
import type { News, Viewpoint } from "../rules/battlefield.js";
import type { Round } from "../rules/rounds.js";
import { tileCentre } from "../rules/town.js";
import type { Unit } from "../rules/unit.js";
import { Camera } from "./camera.js";
import { Effects } from "./effects.js";
import type { Subject } from "./framing.js";
import { ROUND_COLOURS, ShellsView } from "./shells-view.js";
import { Signs } from "./signs.js";
import type { Soundtrack } from "./soundtrack.js";
import { Threats } from "./threats.js";
import { TownView } from "./town-view.js";
import { UnitView } from "./unit-view.js";

/** The camera leans this share of the way from the tank to where the player aims. */
const LEAN = 0.3;
/** The flames of a burst cover this share of its splash. */
const FIREBALL = 0.8;

/** Shows a battle, and changes nothing in it. */
export class BattleView {
  readonly camera: Camera;
  /** Where the player is aiming, if one is playing. */
  aim: Vector | undefined;
  #scene: Phaser.Scene;
  #battle: Viewpoint;
  #soundtrack: Soundtrack | undefined;
  #town: TownView;
  #effects: Effects;
  #shells: ShellsView;
  #signs: Signs;
  #units = new Map<Unit, UnitView>();
  #viewOf: (unit: Unit) => UnitView;
  #threats = new Threats();
  #drawnAt = 0;

  /** Without a soundtrack it is the silent battle behind the title. */
  constructor(
    scene: Phaser.Scene,
    gunnery: Gunnery<Unit, Round>,
    battle: Viewpoint,
    soundtrack: Soundtrack | undefined,
  ) {
    const { level, world, town, player } = battle;
    this.#scene = scene;
    this.#battle = battle;
    this.#soundtrack = soundtrack;
    this.camera = new Camera(scene, level, player.position, !soundtrack);
    this.#town = new TownView(scene, level, this.camera.zoom);
    this.#effects = new Effects(scene, this.#town);
    const surroundings = { town: this.#town, particles: this.#effects.particles, sun: PALETTES[level.season].sun };
    this.#viewOf = (unit: Unit): UnitView => new UnitView(scene, gunnery, unit, surroundings);
    this.#muster();
    for (const tile of level.walls.keys()) if (!town.isStanding(tile)) this.#town.removeWall(tile);
    this.#drawnAt = world.time;
    this.#shells = new ShellsView(scene, world, this.#effects.particles);
    this.#signs = new Signs(scene, battle, this.camera);
  }

  /** Where the guns that can hit the player are, from 0 to 1 across and down the window. */
  get threatsInWindow(): Vector[] {
    return this.#subject().threats.map((threat) => this.camera.toWindow(threat));
  }

  /** `pace` is below 1 in slow motion. */
  draw(pace: number): void {
    this.#effects.particles.pace = pace;
    const { world } = this.#battle;
    const seconds = world.time - this.#drawnAt;
    this.#drawnAt = world.time;
    this.camera.follow(this.#subject(), seconds);
    this.#muster();
    for (const view of this.#units.values()) view.draw(seconds);
    this.#shells.draw();
    this.#effects.draw(seconds);
    this.#signs.draw(this.aim);
    this.#soundtrack?.follow(this.#battle);
  }

  /** Fits the view to a window that has changed. */
  reframe(): void {
    this.camera.cutTo(this.#subject());
    this.#signs.draw(this.aim);
  }

  showEvent(event: WorldEvent<Unit, Round>): void {
    const round = event.data;
    const angle = Math.atan2(event.velocity.y, event.velocity.x);
    if (event.type === "fire") this.#showShot(event, round, angle);
    else if (event.type === "hit") this.#showHit(event, round);
    else if (event.splash) {
      this.#shells.land(event.shell);
      this.#explode(event.position, FIREBALL * round.splash);
    } else if (round.name === "light") this.#effects.particles.spray("dust", event.position);
    else this.#effects.dud(event.position, angle);
  }

  showNews(news: News): void {
    if (news.type === "damaged") {
      this.#units.get(news.unit)?.flinch();
      if (news.unit === this.#battle.player) this.#showWound(news.amount);
    } else if (news.type === "destroyed") {
      if (news.unit.kind !== "fuel") this.#explode(news.unit.position, 62);
    } else if (news.type === "breached") {
      const centre = tileCentre(this.#battle.level, news.tile);
      this.#town.removeWall(news.tile);
      this.#effects.collapse(centre);
      this.#soundtrack?.play("collapse", centre);
    } else {
      this.#effects.shimmer(news.crate.position, news.crate.kind === "repairs" ? 0x9bff7a : 0xffd45a);
      this.#soundtrack?.play("pickup", news.crate.position);
    }
  }

  /** Online, a new tank takes the place of a wreck. */
  #muster(): void {
    const { units } = this.#battle;
    for (const unit of units) if (!this.#units.has(unit)) this.#units.set(unit, this.#viewOf(unit));
    for (const [unit, view] of this.#units) {
      if (units.includes(unit)) continue;
      view.destroy();
      this.#units.delete(unit);
    }
  }

  #subject(): Subject {
    const threats = this.#soundtrack ? this.#threats.positions(this.#battle) : [];
    return { player: this.#battle.player.position, focus: this.#focus(), threats };
  }

  #focus(): Vector {
    const { position, gun } = this.#battle.player;
    if (this.aim) return ahead(position, bearing(position, this.aim), LEAN * distance(position, this.aim));
    return ahead(position, gun?.angle ?? 0, 80);
  }

  #showShot(event: FireEvent<Unit, Round>, round: Round, angle: number): void {
    const shooter = event.owner?.data;
    const isLight = round.name === "light";
    const isLobbed = round.name === "mortar";
    this.#shells.launch(event);
    this.#effects.muzzleFlash(event.position, angle, isLight || isLobbed ? 0.45 : 1);
    if (shooter) this.#units.get(shooter)?.kick(isLight ? 2 : 7);
    this.#soundtrack?.play(isLobbed ? "mortar" : isLight ? "rattle" : "cannon", event.position);
    if (shooter === this.#battle.player) this.camera.shake(3.5);
  }

  #showHit({ point, normal, body, outcome }: HitEvent<Unit, Round>, round: Round): void {
    const away = Math.atan2(normal.y, normal.x);
    if (outcome === "bounce" || round.name === "light") {
      this.#effects.sparks(point, away, ROUND_COLOURS[round.name]);
      this.#soundtrack?.play(outcome === "bounce" ? "whine" : "ping", point);
      return;
    }
    this.#effects.impact(point, away);
    this.#town.mark("scorch", point, { size: 0.5, alpha: 0.5 });
    this.#soundtrack?.play(body.data ? "clang" : "impact", point);
  }

  #showWound(amount: number): void {
    this.camera.shake(2 + amount / 2.5);
    if (amount < 10 || !this.#soundtrack) return;
    this.#scene.cameras.main.flashEffect.alpha = 0.16;
    this.#scene.cameras.main.flash(220, 255, 50, 30);
  }

  #explode(point: Vector, radius: number): void {
    this.#effects.explosion(point, radius);
    this.#soundtrack?.play("explosion", point);
    this.camera.shake((radius * 50) / (250 + distance(point, this.#battle.player.position)));
  }
}
