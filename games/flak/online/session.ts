import type Phaser from "phaser";
import type { Choice } from "../../common/screens.js";
import type { SceneServices } from "../flak-scene.js";
import type { Connection, Ending } from "./connection.js";
import { ARENA } from "./match-rules.js";
import { OnlineScene } from "./online-scene.js";
import { RECONNECT_SECONDS, type SeatState } from "./protocol.js";
import { ownSeat } from "./replica.js";
import { Roster, Score } from "./scoreboard.js";
import { messageScreen, roomScreen, verdictScreen } from "./screens.js";

/** Seconds between the last blow and the result. */
const RESULT_DELAY = 1.3;
const INVITATION = "Friends can join by this page's address. The pause button shows it, and the score.";

type Phase = "fighting" | "dropped" | "decided";

/** A player's stay in one room: the scene, the score, and the screens that come and go. */
export class Session {
  readonly scene: OnlineScene;
  readonly connection: Connection;
  #game: Phaser.Game;
  #page: SceneServices["page"];
  #onEnd: (ending: Ending) => void;
  #seat: SeatState;
  #score = new Score();
  #roster = new Roster();
  #phase: Phase | undefined;
  #overAt = Infinity;

  constructor(game: Phaser.Game, services: SceneServices, connection: Connection, onEnd: (ending: Ending) => void) {
    const { page } = services;
    this.connection = connection;
    this.#game = game;
    this.#page = page;
    this.#onEnd = onEnd;
    this.#seat = ownSeat(connection.room);
    this.scene = new OnlineScene(services, connection);
    game.scene.stop("battle");
    game.scene.add("online", this.scene, true);
    game.events.on("prestep", this.#follow, this);
    page.panel.prepend(this.#score.element);
    page.pauseScreen = (choices) =>
      connection.isDropped
        ? this.#droppedScreen()
        : roomScreen(this.#roster.element, [...choices, this.#leave("Leave")]);
    page.notices.announce(ARENA.briefing);
  }

  #follow(): void {
    const { room, ending, isDropped } = this.connection;
    const { state } = room;
    if (ending) {
      this.#close(ending);
      return;
    }
    this.#score.show(state, this.#seat);
    if (this.#page.state === "playing") this.#page.notices.tip(INVITATION);
    else this.#roster.show(state, this.#seat);
    this.#overAt = state.isOver ? Math.min(this.#overAt, state.time) : Infinity;
    const phase = isDropped ? "dropped" : state.time > this.#overAt + RESULT_DELAY ? "decided" : "fighting";
    if (phase === this.#phase && (phase === "fighting" || this.#page.state !== "playing")) return;
    this.#phase = phase;
    if (phase === "fighting") this.#page.enter("playing");
    else if (phase === "dropped") this.#page.enter("paused", this.#droppedScreen());
    else this.#showVerdict();
  }

  #showVerdict(): void {
    const { score } = this.connection.room.state;
    const lead = score[this.#seat.side] - score[1 - this.#seat.side];
    const rematch = (): void => {
      this.scene.battle.isReady = true;
    };
    this.#page.showVerdict(lead > 0, verdictScreen(lead, this.#roster.element, rematch, this.#leave("Leave")));
  }

  #droppedScreen(): HTMLElement {
    const text = `The server does not answer. Trying again: your tank is kept for ${RECONNECT_SECONDS} seconds.`;
    return messageScreen("Connection lost", text, [this.#leave("Play alone")]);
  }

  #leave(label: string): Choice {
    return [label, () => this.connection.leave()];
  }

  #close(ending: Ending): void {
    const { events, scene } = this.#game;
    events.off("prestep", this.#follow, this);
    scene.stop("online").remove("online").start("battle");
    this.#score.element.remove();
    this.#page.pauseScreen = undefined;
    this.#onEnd(ending);
  }
}
