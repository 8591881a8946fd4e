import { type Controls, TICK } from "../games/flak/online/protocol.js";

/** A player who is alone keeps no one waiting, and so may be idle for this many times as long. */
const ALONE_FACTOR = 5;
/** Menus do not count as idling, but a tab that was forgotten on one must not hold a room for ever. */
const ABANDONED_SECONDS = 3600;

/** How long a player has done nothing. It counts ticks, so a server that stalls does not blame the player. */
export class IdleTimer {
  /** As of the last input. A hidden page sends none. */
  isInMenu = false;
  #idleSeconds = 0;
  #menuSeconds = 0;

  /** An unattended page still sends inputs, and its aim moves with the camera, so only driving and firing count. */
  note({ moveX, moveY, fire, isInMenu }: Controls): void {
    this.isInMenu = isInMenu;
    if (moveX !== 0 || moveY !== 0 || fire) this.#idleSeconds = this.#menuSeconds = 0;
  }

  tick({ isBattleOn, isAlone }: { isBattleOn: boolean; isAlone: boolean }): void {
    if (this.isInMenu || !isBattleOn) this.#menuSeconds += TICK;
    else this.#idleSeconds += isAlone ? TICK / ALONE_FACTOR : TICK;
  }

  /** With a limit of 0, it never expires. */
  hasExpired(limit: number): boolean {
    return limit > 0 && (this.#idleSeconds > limit || this.#menuSeconds > Math.max(limit, ABANDONED_SECONDS));
  }
}
