import { createGunnery } from "gunnery/phaser";
import type Phaser from "phaser";
import { Commander } from "../commander.js";
import { FlakScene, type SceneServices } from "../flak-scene.js";
import { HALT } from "../rules/driver.js";
import { DEPTH } from "../view/depths.js";
import type { Connection } from "./connection.js";
import { RESPAWN_SECONDS } from "./match-rules.js";
import { ownSeat, Replica } from "./replica.js";
import { labelOf } from "./scoreboard.js";

/** From a tank's centre up to its name. */
const LABEL_HEIGHT = 53;
const LABEL_STYLE = { font: "bold 30px sans-serif", stroke: "#12150f", strokeThickness: 6 };
/** Of a name's drawn size: in units of the world, and the least in CSS pixels, so that it can be read on a phone. */
const LABEL_SCALE = { usual: 0.5, least: 0.37 };

/** Joins a room's battle, the view and the page. */
export class OnlineScene extends FlakScene<Replica> {
  #connection: Connection;
  #commander!: Commander;
  /** The `startedAt` of the battle after which the player has asked for another. */
  #readyAfter: number | undefined;
  #labels: Phaser.GameObjects.Text[] = [];

  constructor(services: SceneServices, connection: Connection) {
    super("online", services);
    this.#connection = connection;
  }

  /** Asks for the next battle. It may be called while the sprites are still loading. */
  setReady(): void {
    this.#readyAfter = this.#connection.room.state.startedAt;
  }

  create(): void {
    const { room } = this.#connection;
    const replica = new Replica(room);
    const gunnery = createGunnery(this, replica.world);
    // The replica steps its world by the server's clock, and the adapter only poses the sprites.
    gunnery.timeScale = 0;
    this.present(gunnery, replica, { isSilent: false, pace: () => 1 });
    replica.listener = this.view;
    this.#commander = new Commander(this.page.input, replica);
    this.#labels = room.state.seats.map(({ side }) => {
      const color = side === ownSeat(room).side ? "#a9e4ee" : "#ffb3a6";
      return this.add
        .text(0, 0, "", { ...LABEL_STYLE, color })
        .setOrigin(0.5)
        .setDepth(DEPTH.signs);
    });
    for (const end of ["shutdown", "destroy"]) this.events.once(end, () => replica.dispose());
  }

  override update(): void {
    const { battle, page, view } = this;
    const { state } = this.#connection.room;
    if (state.startedAt !== battle.startedAt) {
      this.scene.restart();
      return;
    }
    const wasAlive = battle.player.isAlive;
    const isPlaying = page.state === "playing" && wasAlive;
    const orders = this.#commander.orders(view.camera.toWorld(page.input.pointer), 0);
    if (!isPlaying) this.#commander.holdFire();
    battle.isInMenu = page.state !== "playing";
    battle.isReady = this.#readyAfter === battle.startedAt;
    battle.advance(performance.now(), isPlaying ? orders : HALT);
    view.aim = isPlaying && battle.player.isAlive ? orders.aim : undefined;
    if (wasAlive && !battle.player.isAlive)
      page.notices.announce(`Knocked out. A new tank comes in ${RESPAWN_SECONDS} seconds.`);

    const scale = Math.max(LABEL_SCALE.usual, (LABEL_SCALE.least * view.camera.frame.width) / innerWidth);
    for (const [index, seat] of state.seats.entries()) {
      const { position, isAlive } = battle.units[seat.unit];
      this.#labels[index].setText(labelOf(seat)).setVisible(isAlive && seat !== battle.seat);
      this.#labels[index].setPosition(position.x, position.y - LABEL_HEIGHT).setScale(scale);
    }
  }
}
