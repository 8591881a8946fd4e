import { Redis } from "ioredis";

/** How long Redis, or another process, may take to answer. */
export const TIMEOUT_MS = 2000;
export const RECONNECT_MS = 500;
const HEARTBEAT_MS = 2000;

/** A connection that keeps reconnecting for as long as Redis is away. Meanwhile its commands fail at once. */
export class RedisConnection {
  readonly redis: Redis;
  /** Resolves once the first attempt to connect has succeeded or failed. */
  readonly ready: Promise<void>;
  /** Undefined until then. */
  isUp: boolean | undefined;
  /** When the last outage ended, by `performance.now()`. */
  recoveredAt = -Infinity;
  #name: string;
  #heartbeat: NodeJS.Timeout;
  #onReady = (): void => {};

  /** `heartbeat` is a command that is sent on connecting, and then regularly, since a connection can die unnoticed. */
  constructor(url: string, name: string, heartbeat: (redis: Redis) => Promise<unknown>) {
    this.#name = name;
    this.ready = new Promise((resolve) => (this.#onReady = resolve));
    const redis = new Redis(url, {
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      autoResubscribe: false,
      connectTimeout: TIMEOUT_MS,
      commandTimeout: TIMEOUT_MS,
      disconnectTimeout: 0,
      retryStrategy: () => RECONNECT_MS,
    });
    this.redis = redis;
    const check = async (): Promise<void> => {
      if (redis.status !== "ready") return;
      const { stream } = redis;
      try {
        await heartbeat(redis);
        this.#setUp();
      } catch (error) {
        // A command can time out after its connection has been replaced by a good one.
        if (stream === redis.stream) stream.destroy(error as Error);
      }
    };
    redis.on("ready", check);
    redis.on("error", ({ message, code }: NodeJS.ErrnoException) => this.#setDown(message || code));
    redis.on("reconnecting", () => this.#setDown("The connection closed"));
    this.#heartbeat = setInterval(check, HEARTBEAT_MS);
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.redis.disconnect();
  }

  #setUp(): void {
    if (this.isUp === false) {
      this.recoveredAt = performance.now();
      console.log(`Redis is back (${this.#name}).`);
    }
    this.isUp = true;
    this.#onReady();
  }

  #setDown(cause: string | undefined): void {
    if (this.isUp !== false) console.warn(`Redis is down (${this.#name}): ${cause}. Battles play on.`);
    this.isUp = false;
    this.#onReady();
  }
}
