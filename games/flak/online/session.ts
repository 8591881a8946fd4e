import type Phaser from "phaser";
import { CEASE_FIRE_MS, delayChoices } from "../../common/menus.js";
import type { Choice } from "../../common/screens.js";
import type { SceneServices } from "../flak-scene.js";
import type { CloseReason, Connection } from "./connection.js";
import { ARENA } from "./match-rules.js";
import { OnlineScene } from "./online-scene.js";
import { RECONNECT_SECONDS, type SeatState } from "./protocol.js";
import { ownSeat } from "./replica.js";
import { Roster, Score } from "./scoreboard.js";
import { messageScreen, resultScreen, roomScreen, waitingScreen } from "./screens.js";

/** Seconds between the last blow and the result. */
const RESULT_DELAY = 1.3;
const INVITE_TIP = "Friends can join by this page's address. The pause button shows it, and the score.";
const CLOSING_TIP = "The server will restart when this battle is over.";

/** Each has its own screen, except "fighting". In "hosting", the room waits for this player to start the battle. */
type Phase = "hosting" | "waiting" | "fighting" | "dropped" | "result";

/** A player's stay in one room: the scene, the score, and the screens that come and go. */
export class Session {
  readonly scene: OnlineScene;
  readonly connection: Connection;
  #game: Phaser.Game;
  #page: SceneServices["page"];
  #onEnd: (reason: CloseReason) => void;
  #seat: SeatState;
  #score = new Score();
  #roster = new Roster();
  #shownPhase: Phase | undefined;

  constructor(
    game: Phaser.Game,
    services: SceneServices,
    connection: Connection,
    onEnd: (reason: CloseReason) => void,
  ) {
    const { page } = services;
    this.connection = connection;
    this.#game = game;
    this.#page = page;
    this.#onEnd = onEnd;
    this.#seat = ownSeat(connection.room);
    this.scene = new OnlineScene(services, connection);
    game.scene.stop("battle");
    game.scene.add("online", this.scene, true);
    game.events.on("prestep", this.#update, this);
    page.panel.prepend(this.#score.element);
    page.pauseScreen = (choices) =>
      connection.isDropped
        ? this.#droppedScreen()
        : roomScreen("The battle goes on", this.#roster.element, [...choices, this.#leave("Leave")]);
    page.notices.announce(ARENA.briefing);
  }

  get #phase(): Phase {
    const { isWaiting, isOver, time, endedAt } = this.connection.room.state;
    if (this.connection.isDropped) return "dropped";
    if (isWaiting) return this.#seat.isHost ? "hosting" : "waiting";
    return isOver && time > endedAt + RESULT_DELAY ? "result" : "fighting";
  }

  #update(): void {
    const { room, closeReason } = this.connection;
    if (closeReason) {
      this.#close(closeReason);
      return;
    }
    const isPlaying = this.#page.state === "playing";
    this.#score.show(room.state, this.#seat);
    if (isPlaying) this.#page.notices.tip(room.state.isClosing ? CLOSING_TIP : INVITE_TIP);
    else this.#roster.show(room.state, this.#seat);
    // The pause key closes any screen, so one that is still due is shown again.
    const phase = this.#phase;
    if (phase !== this.#shownPhase || (isPlaying && phase !== "fighting")) this.#show(phase);
  }

  #show(phase: Phase): void {
    const page = this.#page;
    const roster = this.#roster.element;
    const leave = this.#leave("Leave");
    const ready = (): void => this.scene.setReady();
    const { state } = this.connection.room;
    this.#shownPhase = phase;
    this.#roster.show(state, this.#seat);
    if (phase === "fighting") page.enter("playing");
    else if (phase === "dropped") page.enter("paused", this.#droppedScreen());
    else if (phase === "waiting") page.enter("paused", waitingScreen(roster, undefined, leave));
    else if (phase === "hosting") page.enter("paused", waitingScreen(roster, ready, leave));
    else {
      const lead = state.score[this.#seat.side] - state.score[1 - this.#seat.side];
      page.showVerdict(lead > 0, resultScreen(lead, roster, state.isClosing ? undefined : ready, leave));
    }
  }

  #droppedScreen(): HTMLElement {
    const text = `The server does not answer. Trying again: your tank is kept for ${RECONNECT_SECONDS} seconds.`;
    return delayChoices(messageScreen("Connection lost", text, [this.#leave("Play alone")]), CEASE_FIRE_MS);
  }

  #leave(label: string): Choice {
    return [label, () => this.connection.leave()];
  }

  #close(reason: CloseReason): void {
    const { events, scene } = this.#game;
    events.off("prestep", this.#update, this);
    scene.stop("online").remove("online").start("battle");
    this.#score.element.remove();
    this.#page.pauseScreen = undefined;
    this.#onEnd(reason);
  }
}
