// Serves the built site and Flak's rooms. docs/online.md lists its settings.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import { redirectFolders } from "../scripts/pages/folders.js";
import { sendError } from "./http-errors.js";
import { startRoomServer } from "./room-server.js";
import { readSettings } from "./settings.js";

/** How long the process waits, as it exits, for players to be told. */
const EXIT_TIMEOUT_MS = 1000;

const { hostname, port, siteFolder, drainSeconds, ...options } = readSettings(process.env);

const app = express().disable("x-powered-by");
const server = createServer(app).listen(port, hostname);
await once(server, "listening");
const address = `${hostname}:${(server.address() as AddressInfo).port}`;
if (options.redisUrl) options.publicAddress ??= address;
const rooms = await startRoomServer(server, options);
app.use(rooms.matchmake, redirectFolders(siteFolder), express.static(siteFolder, { redirect: false }), sendError);

function exit(): void {
  setTimeout(() => process.exit(), EXIT_TIMEOUT_MS);
  rooms.close().then(() => server.close(() => process.exit()));
}

// Colyseus leaves some of its promises unwatched. One failed request must not end every battle.
process.on("unhandledRejection", (error) => console.error("Unhandled rejection:", error));
process.on("SIGINT", exit);
process.on("SIGTERM", () => {
  console.log(`Taking no new rooms. Battles have ${drainSeconds} s to finish.`);
  setTimeout(exit, 1000 * drainSeconds);
  rooms.drain().then(exit);
});
console.log(`Flak is at http://${address}/flak/?online`);
