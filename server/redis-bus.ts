import { randomUUID } from "node:crypto";
import { RECONNECT_MS, RedisConnection, TIMEOUT_MS } from "./redis-connection.js";

type Methods = Record<string, (...args: never[]) => unknown>;
type Result<Method extends Methods[string]> = Awaited<ReturnType<Method>>;

type Message =
  | { type: "call"; from: string; id: number; method: string; args: never[] }
  | { type: "reply"; from: string; id: number; result: unknown };

export interface Replies<Reply> {
  /** By the id of the process that sent each. */
  replies: Map<string, Reply>;
  /** False if Redis failed, or if some process may not have been heard. */
  isComplete: boolean;
}

/** After an outage, other processes may take this long to subscribe again. */
const SETTLE_MS = TIMEOUT_MS + 2 * RECONNECT_MS;

/** Calls methods in every process that has the same Redis, by publish and subscribe. A call never rejects. */
export class RedisBus<Api extends Methods> {
  /** Resolves once Redis has been tried, whether or not it answered. */
  readonly ready: Promise<unknown>;
  #processId = randomUUID();
  #api: Api;
  #publisher: RedisConnection;
  #subscriber: RedisConnection;
  #nextCallId = 0;
  #replyListeners = new Map<number, (from: string, result: unknown) => void>();

  constructor(url: string, api: Api) {
    this.#api = api;
    this.#publisher = new RedisConnection(url, "publisher", (redis) => redis.ping());
    this.#subscriber = new RedisConnection(url, "subscriber", (redis) =>
      redis.subscribe(this.#channel("all"), this.#channel(this.#processId)),
    );
    this.#subscriber.redis.on("message", (_channel, text) => this.#receive(text).catch(console.error));
    this.ready = Promise.all([this.#publisher.ready, this.#subscriber.ready]);
  }

  /** This process is called too. */
  async callAll<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Replies<Result<Api[Name]>>> {
    const isSettled = performance.now() - this.#subscriber.recoveredAt > SETTLE_MS;
    const { replies, isComplete } = await this.#request<Result<Api[Name]>>("all", method, args);
    return { replies, isComplete: isComplete && isSettled };
  }

  /** Gives undefined if that process does not reply. */
  async call<Name extends keyof Api & string>(
    processId: string,
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Result<Api[Name]> | undefined> {
    return (await this.#request<Result<Api[Name]>>(processId, method, args)).replies.get(processId);
  }

  close(): void {
    this.#publisher.close();
    this.#subscriber.close();
  }

  #request<Reply>(to: string, method: string, args: never[]): Promise<Replies<Reply>> {
    const replies = new Map<string, Reply>();
    if (!this.#subscriber.isUp) return Promise.resolve({ replies, isComplete: false });
    const id = this.#nextCallId++;
    return new Promise((resolve) => {
      // Redis says how many processes it delivered the call to, so a dead one is not waited for.
      let expected = Infinity;
      const finish = (): void => {
        clearTimeout(timeout);
        this.#replyListeners.delete(id);
        resolve({ replies, isComplete: replies.size >= expected });
      };
      const timeout = setTimeout(finish, TIMEOUT_MS);
      this.#replyListeners.set(id, (from, result) => {
        replies.set(from, result as Reply);
        if (replies.size >= expected) finish();
      });
      this.#publish(to, { type: "call", from: this.#processId, id, method, args }).then((receivers) => {
        expected = receivers ?? Infinity;
        if (receivers === undefined || replies.size >= expected) finish();
      });
    });
  }

  async #receive(text: string): Promise<void> {
    const message: Message = JSON.parse(text);
    const { from, id } = message;
    if (message.type === "reply") return this.#replyListeners.get(id)?.(from, message.result);
    const result = await this.#api[message.method](...message.args);
    await this.#publish(from, { type: "reply", from: this.#processId, id, result });
  }

  /** Gives the number of receivers, or undefined if Redis failed. The connection logs an outage. */
  #publish(to: string, message: Message): Promise<number | undefined> {
    return this.#publisher.redis.publish(this.#channel(to), JSON.stringify(message)).catch(() => undefined);
  }

  /** Channels are common to all of a Redis's databases, so the name keeps apart servers that use different ones. */
  #channel(to: string): string {
    return `flak:${this.#publisher.redis.options.db}:${to}`;
  }
}
