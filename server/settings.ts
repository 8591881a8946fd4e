import { inProject } from "../scripts/pages/project.js";
import type { RoomServerOptions } from "./room-server.js";

export interface Settings extends RoomServerOptions {
  hostname: string;
  port: number;
  siteFolder: string;
  /** How long battles may go on after SIGTERM. */
  drainSeconds: number;
}

/** Reads the environment variables that docs/online.md lists. A bad value throws an error that names it. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const wholeNumber = (name: string, max: number): number | undefined => {
    const text = env[name];
    if (!text) return undefined;
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new RangeError(`${name} must be a whole number from 0 to ${max}, but is "${text}"`);
  };

  const { HOST, REDIS_URL, PUBLIC_ADDRESS, SITE_DIR } = env;
  const hostname = HOST || "127.0.0.1";
  if (PUBLIC_ADDRESS?.includes("://")) {
    throw new RangeError("PUBLIC_ADDRESS must be host:port or host/path, with no scheme");
  }
  if (REDIS_URL && !PUBLIC_ADDRESS && hostname !== "127.0.0.1") {
    throw new RangeError("With REDIS_URL and HOST, PUBLIC_ADDRESS must say where players reach this process");
  }
  return {
    hostname,
    port: wholeNumber("PORT", 65_535) ?? 2567,
    siteFolder: SITE_DIR || inProject("site"),
    // The longest battle is 300 s, and its result is shown for a few more.
    drainSeconds: wholeNumber("DRAIN_SECONDS", 86_400) ?? 320,
    rewindMs: wholeNumber("REWIND_MS", 1000),
    maxRooms: wholeNumber("MOST_ROOMS", 10_000),
    idleSeconds: wholeNumber("IDLE_SECONDS", 86_400),
    roomsPerMinute: wholeNumber("ROOMS_PER_MINUTE", 100_000),
    trustedProxies: wholeNumber("TRUSTED_PROXIES", 10),
    redisUrl: REDIS_URL || undefined,
    publicAddress: PUBLIC_ADDRESS || undefined,
  };
}
