// Serves the built site and Flak's rooms. docs/online.md lists its settings.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { redirectFolders } from "../scripts/pages/folders.js";
import { inProject } from "../scripts/pages/project.js";
import { startRoomServer } from "./room-server.js";

function wholeNumber(name: string, most: number): number | undefined {
  const text = process.env[name];
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new RangeError(`${name} must be a whole number from 0 to ${most}, but is "${text}"`);
}

const { HOST, REDIS_URL, PUBLIC_ADDRESS } = process.env;
const settings = {
  rewind: wholeNumber("REWIND_MS", 1000),
  mostRooms: wholeNumber("MOST_ROOMS", 10_000),
  idleLimit: wholeNumber("IDLE_SECONDS", 86_400),
};
if (PUBLIC_ADDRESS?.includes("://"))
  throw new RangeError("PUBLIC_ADDRESS must be host:port or host/path, with no scheme");

const hostname = HOST || "127.0.0.1";
if (REDIS_URL && !PUBLIC_ADDRESS && hostname !== "127.0.0.1") {
  throw new RangeError("With REDIS_URL and HOST, PUBLIC_ADDRESS must say where players reach this process");
}

const server = createServer().listen(wholeNumber("PORT", 65_535) ?? 2567, hostname);
await once(server, "listening");
const address = `${hostname}:${(server.address() as AddressInfo).port}`;
const publicAddress = PUBLIC_ADDRESS || (REDIS_URL ? address : undefined);
const host = await startRoomServer(server, { ...settings, redisUrl: REDIS_URL, publicAddress });

const site = inProject("site");
const redirect = redirectFolders(site);
const serve = sirv(site, { etag: true, dev: !existsSync(site) });
server.on("request", (request, response) => {
  const servePage = (): void => redirect(request, response, () => serve(request, response));
  host.matchmake(request, response, servePage).catch(() => response.writeHead(400).end());
});

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => host.close().finally(() => process.exit()));
console.log(`Flak is at http://${address}/flak/?online`);
