import type Phaser from "phaser";
import { loadText, saveText } from "../../common/saved.js";
import type { Choice } from "../../common/screens.js";
import type { SceneServices } from "../flak-scene.js";
import { type CloseReason, Connection } from "./connection.js";
import { WINNING_SCORE } from "./match-rules.js";
import { createPlayerKey, reserveSeat, SeatRefusedError, type SeatRequest } from "./matchmaking.js";
import "./online.css";
import { PROBLEMS, type Problem } from "./problems.js";
import { lobbyScreen, messageScreen } from "./screens.js";
import { Session } from "./session.js";
import { TabIdentity } from "./tab-identity.js";

const JOIN_TIMEOUT_MS = 30_000;
const NAME_KEY = "flak.name";

const linkedRoom = (): string | undefined => new URLSearchParams(location.search).get("room") || undefined;
const setQuery = (query: string): void => history.replaceState(null, "", location.pathname + query);
const playerName = (): string => loadText(NAME_KEY) || `Tank ${Math.floor(10 + 90 * Math.random())}`;

/** The way into a room and out of it. The room is in the page's address, which is thus the link to share. */
export class Lobby {
  session: Session | undefined;
  #game: Phaser.Game;
  #services: SceneServices;
  #tab = new TabIdentity();
  #name = playerName();

  constructor(game: Phaser.Game, services: SceneServices) {
    this.#game = game;
    this.#services = services;
  }

  /** A tab that was reloaded goes straight back to its seat. */
  open(): void {
    const roomId = linkedRoom();
    if (roomId && roomId === this.#tab.roomId) this.#join({ roomId });
    else this.#showLobby(roomId);
  }

  #showLobby(roomId?: string): void {
    this.#tab.roomId = undefined;
    if (!roomId) setQuery("?online");
    const joinAs = (name: string, room: Pick<SeatRequest, "roomId" | "isPrivate">): void => {
      this.#name = name;
      saveText(NAME_KEY, name);
      this.#join(room);
    };
    const text = `Three tanks a side, with bots in the empty seats. The first side to knock out ${WINNING_SCORE} wins.`;
    const screen = lobbyScreen(text, this.#name, [
      [roomId ? "Join your friends" : "Join a battle", (name) => joinAs(name, { roomId })],
      ["Start a private room", (name) => joinAs(name, { isPrivate: true })],
      ["Play alone", () => this.#playAlone()],
    ]);
    this.#services.page.enter("title", screen);
  }

  /** `ifUnreachable` is what the player is told if the server does not answer. */
  async #join(room: Pick<SeatRequest, "roomId" | "isPrivate">, ifUnreachable: Problem = "unreachable"): Promise<void> {
    const screen = messageScreen("Flak online", "Finding a seat…", [["Cancel", () => this.#showLobby(room.roomId)]]);
    this.#services.page.enter("title", screen);
    // The screen is gone once the player has cancelled, or the time is up.
    const isWanted = (): boolean => screen.isConnected;
    const timeout = setTimeout(() => isWanted() && this.#showProblem(ifUnreachable), JOIN_TIMEOUT_MS);
    const server = new URL("../", location.href).href;
    try {
      const reservation = await reserveSeat(server, { ...room, name: this.#name, key: this.#tab.key });
      if (!isWanted()) return;
      // Noted before connecting, so that a reload at any moment from here on finds the seat again.
      this.#tab.roomId = reservation.roomId;
      setQuery(`?room=${reservation.roomId}`);
      const connection = await Connection.open(server, reservation);
      if (!isWanted()) return connection.leave();
      this.session = new Session(this.#game, this.#services, connection, (reason) => this.#onSessionEnd(reason));
    } catch (error) {
      if (isWanted()) this.#showProblem(error instanceof SeatRefusedError ? error.refusal : ifUnreachable);
    } finally {
      clearTimeout(timeout);
    }
  }

  #onSessionEnd(reason: CloseReason): void {
    this.session = undefined;
    if (reason === "replaced") this.#tab.key = createPlayerKey();
    if (reason === "left") this.#playAlone();
    // A phone that comes back from another app has lost its socket, but the room or its link is still there.
    else if (reason === "lost") this.#join({ roomId: this.#tab.roomId }, "lost");
    else this.#showProblem(reason);
  }

  /** The tab keeps its room, because a reload aborts a request that is under way, and that ends up here too. */
  #showProblem(problem: Problem): void {
    const { heading, text, remedy, retryLabel = "Try again" } = PROBLEMS[problem];
    const otherRoom: Choice = ["Find another battle", () => this.#showLobby()];
    const remedies: Record<typeof remedy, Choice[]> = {
      retry: [[retryLabel, () => this.#showLobby(linkedRoom())]],
      otherRoom: [otherRoom],
      reload: [["Reload", () => location.reload()], ...(linkedRoom() ? [otherRoom] : [])],
    };
    const choices: Choice[] = [...remedies[remedy], ["Play alone", () => this.#playAlone()]];
    this.#services.page.enter("title", messageScreen(heading, text, choices));
  }

  #playAlone(): void {
    this.#tab.roomId = undefined;
    setQuery("");
    this.#services.page.showTitle();
  }
}
