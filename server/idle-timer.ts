import { type Controls, TICK } from "../games/flak/online/protocol.js";

/** A player who is alone keeps no one waiting, and may be sending the link to friends, so has this much longer. */
const LONGER_ALONE = 5;

/** How long a player has been doing nothing. It counts ticks, so a server that stalls does not blame the player. */
export class IdleTimer {
  seconds = 0;

  /** An open page sends controls with no one at it, and its aim moves with the camera, so those do not count. */
  note({ moveX, moveY, fire }: Controls): void {
    if (moveX !== 0 || moveY !== 0 || fire) this.seconds = 0;
  }

  /** Call it for each tick in which the player could have acted. */
  tick(isAlone: boolean): void {
    this.seconds += isAlone ? TICK / LONGER_ALONE : TICK;
  }
}
