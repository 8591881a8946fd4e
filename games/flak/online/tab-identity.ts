import { loadText, saveText } from "../../common/saved.js";
import { createPlayerKey } from "./matchmaking.js";

const STORAGE_KEY = "flak.player";

/**
 * Who this tab is to the server, kept across reloads. It is in storage only while the tab is hidden or reloading,
 * because a browser copies that storage into a duplicate of the tab, which should be a second player.
 */
export class TabIdentity {
  key: string;
  /** The room in which the tab has a seat, or is about to. */
  roomId: string | undefined;

  constructor() {
    const [key, roomId] = loadText(STORAGE_KEY, "tab").split(":");
    this.key = key || createPlayerKey();
    this.roomId = roomId || undefined;
    const save = (): void => saveText(STORAGE_KEY, `${this.key}:${this.roomId ?? ""}`, "tab");
    const clear = (): void => saveText(STORAGE_KEY, "", "tab");
    clear();
    addEventListener("pagehide", save);
    // A phone may discard a hidden tab without any further event.
    document.addEventListener("visibilitychange", () => (document.hidden ? save() : clear()));
  }
}
