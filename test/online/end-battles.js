// Loaded into a server first. When its parent says so, one side wins every battle.
import { matchMaker } from "@colyseus/core";
import { WINNING_SCORE } from "../../games/flak/online/match-rules.ts";

process.on("message", async (message) => {
  if (message !== "end battles") return;
  for (const { roomId } of await matchMaker.query()) matchMaker.getLocalRoomById(roomId).state.score[0] = WINNING_SCORE;
});
