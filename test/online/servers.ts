import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { seeded } from "../support/random.js";

export interface Usage {
  /** Of all its threads. */
  cpuSeconds: number;
  /** For which its event loop had work, whether or not it had a core to do it on. */
  busySeconds: number;
  sent: number;
  received: number;
  memory: number;
}

/** The first match of `pattern` in what a process prints. */
export function announcement(child: ChildProcess, pattern: RegExp): Promise<RegExpMatchArray> {
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        output += chunk;
        const match = output.match(pattern);
        if (match) resolve(match);
      });
    }
    child.once("error", reject).once("close", () => reject(new Error(`The process ended, having said: ${output}`)));
  });
}

export async function stop(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  if (child.kill(signal)) await once(child, "exit");
}

const SETTINGS = "REDIS_URL PUBLIC_ADDRESS REWIND_MS MOST_ROOMS IDLE_SECONDS DRAIN_SECONDS TRUSTED_PROXIES SITE_DIR";

export type Server = Awaited<ReturnType<typeof startServer>>;

/**
 * Starts the production server on a free port of loopback, with these settings and no others.
 * Tests all come from one address, so rooms are not rate-limited unless they ask. `preload` is a module to run first.
 */
export async function startServer(settings: Record<string, string> = {}, preload?: string) {
  const unset = Object.fromEntries(SETTINGS.split(" ").map((name) => [name, ""]));
  const imports = ["tsx", "./test/online/tether.js", ...(preload ? [preload] : [])];
  const child = fork("server/main.ts", {
    execArgv: imports.flatMap((name) => ["--import", name]),
    env: { ...process.env, ...unset, ROOMS_PER_MINUTE: "0", ...settings, HOST: "127.0.0.1", PORT: "0" },
    silent: true,
  });
  let errors = "";
  child.stderr?.on("data", (chunk) => (errors += chunk));
  const [url, port] = await announcement(child, /http:\/\/127\.0\.0\.1:(\d+)\//);
  return {
    url,
    port: Number(port),
    process: child,
    isAlive: (): boolean => child.exitCode === null && child.signalCode === null,
    errors: (): string => errors,
    stop: (signal?: NodeJS.Signals): Promise<void> => stop(child, signal),
    async usage(): Promise<Usage> {
      child.send("usage");
      return (await once(child, "message"))[0];
    },
  };
}

/**
 * A proxy on loopback that adds `roundTrip` milliseconds, and up to `jitter` more or less each way. As over TCP,
 * nothing overtakes.
 */
export async function startProxy(port: number, { roundTrip = 0, jitter = 0 } = {}) {
  const sockets = new Set<Socket>();
  const random = seeded(1);
  let state: "open" | "cut" | "silent" = "open";
  const relay = (from: Socket, to: Socket): void => {
    let last = Promise.resolve();
    const later = (action: () => void): void => {
      const due = new Promise((resolve) => setTimeout(resolve, roundTrip / 2 + random.around(jitter)));
      last = Promise.all([last, due]).then(action);
    };
    sockets.add(from.setNoDelay());
    from.on("data", (chunk) => state === "open" && later(() => to.write(chunk)));
    from.on("close", () => sockets.delete(from) && later(() => to.end())).on("error", () => {});
  };
  const server = createServer((client) => {
    if (state === "cut") return void client.destroy();
    const upstream = connect(port, "127.0.0.1");
    relay(client, upstream);
    relay(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const cut = (): void => {
    state = "cut";
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    /** Breaks every connection, and refuses new ones. */
    cut,
    /** Loses all that is sent, and tells no one. */
    silence(): void {
      state = "silent";
    },
    mend(): void {
      state = "open";
    },
    close(): void {
      cut();
      server.close();
    },
  };
}
