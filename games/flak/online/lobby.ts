import { ErrorCode } from "@colyseus/sdk";
import type Phaser from "phaser";
import { loadText, saveText } from "../../common/saved.js";
import type { SceneServices } from "../flak-scene.js";
import { Connection, type Ending, type Request } from "./connection.js";
import "./online.css";
import { WINNING_SCORE } from "./match-rules.js";
import { lobbyScreen, messageScreen } from "./screens.js";
import { Session } from "./session.js";

/** Milliseconds to wait for a seat. */
const LONGEST_WAIT = 30_000;
const NAME = "flak.name";
/** Kept for each tab, so that one that is loaded again gets its own tank back. */
const TOKEN = "flak.seat";

const TROUBLES = {
  unreachable: ["No server", "Flak's server cannot be reached from this page, so there is no battle to join."],
  missing: ["No such room", "That room is full, or its battle has ended."],
  full: ["The server is full", "It has no room for another battle just now."],
  lost: ["Connection lost", "The server has gone away, or could not keep your tank any longer."],
  idle: ["A bot has your tank", "You had neither driven nor fired for a long time, so your seat was freed."],
  expelled: ["Seat lost", "The server could not accept what this page sent. Load the page again."],
} as const;

/** What the way back to the lobby is called, where "Try again" would not do. */
const WAYS_BACK: Partial<Record<keyof typeof TROUBLES, string>> = {
  missing: "Find another battle",
  idle: "Join again",
};

function troubleOf(error: unknown): keyof typeof TROUBLES {
  const { code } = Object(error);
  if (code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID) return "missing";
  return code === ErrorCode.APPLICATION_ERROR ? "full" : "unreachable";
}

/** The way into a room and out of it. The room is in the page's address, which is thus the link to share. */
export class Lobby {
  session: Session | undefined;
  #game: Phaser.Game;
  #services: SceneServices;

  constructor(game: Phaser.Game, services: SceneServices) {
    this.#game = game;
    this.#services = services;
    addEventListener("pagehide", () => saveText(TOKEN, this.session?.connection.room.reconnectionToken ?? "", "tab"));
  }

  show(roomId?: string): void {
    const name = loadText(NAME) || `Tank ${Math.floor(10 + 90 * Math.random())}`;
    const token = loadText(TOKEN, "tab");
    if (roomId && token.startsWith(`${roomId}:`)) {
      this.#join({ name, roomId, token });
      return;
    }
    const text = `Three tanks a side, with bots in the empty seats. The first side to knock out ${WINNING_SCORE} wins.`;
    const screen = lobbyScreen(text, name, [
      [roomId ? "Join your friends" : "Join a battle", (name) => this.#join({ name, roomId })],
      ["Start a private room", (name) => this.#join({ name, isPrivate: true })],
      ["Play alone", () => this.#playAlone()],
    ]);
    this.#services.page.enter("title", screen);
  }

  async #join(request: Request): Promise<void> {
    const waiting = messageScreen("Flak online", "Finding a seat…", [["Play alone", () => this.#playAlone()]]);
    this.#services.page.enter("title", waiting);
    saveText(NAME, request.name);
    const timer = setTimeout(() => waiting.isConnected && this.#showTrouble("unreachable"), LONGEST_WAIT);
    const outcome = await Connection.open(new URL("../", location.href).href, request).catch(troubleOf);
    clearTimeout(timer);
    // The player may have gone on to something else.
    if (!waiting.isConnected) return typeof outcome === "string" ? undefined : outcome.leave();
    if (typeof outcome === "string") return this.#showTrouble(outcome);
    history.replaceState(null, "", `?room=${outcome.room.roomId}`);
    this.session = new Session(this.#game, this.#services, outcome, (ending) => this.#onEnd(ending));
  }

  #onEnd(ending: Ending): void {
    this.session = undefined;
    if (ending === "left") this.#playAlone();
    else this.#showTrouble(ending);
  }

  #showTrouble(trouble: keyof typeof TROUBLES): void {
    const [heading, text] = TROUBLES[trouble];
    const roomId = trouble === "missing" ? null : new URLSearchParams(location.search).get("room");
    saveText(TOKEN, "", "tab");
    const screen = messageScreen(heading, text, [
      ["Play alone", () => this.#playAlone()],
      [WAYS_BACK[trouble] ?? "Try again", () => this.show(roomId ?? undefined)],
    ]);
    this.#services.page.enter("title", screen);
  }

  #playAlone(): void {
    history.replaceState(null, "", location.pathname);
    this.#services.page.showTitle();
  }
}
