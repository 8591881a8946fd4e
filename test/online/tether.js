// Loaded into a server that a test or benchmark starts: it ends with its parent, and reports what it has used.
import { subscribe } from "node:diagnostics_channel";

const LONGEST_LIFE = 280_000;

const sockets = [];
subscribe("net.server.socket", ({ socket }) => sockets.push(socket));
const total = (key) => sockets.reduce((sum, socket) => sum + socket[key], 0);

process.on("message", () => {
  const { user, system } = process.cpuUsage();
  const [sent, received] = [total("bytesWritten"), total("bytesRead")];
  const busySeconds = performance.eventLoopUtilization().active / 1000;
  process.send({ cpuSeconds: (user + system) / 1e6, busySeconds, sent, received, memory: process.memoryUsage.rss() });
});
process.on("disconnect", () => process.exit());
setTimeout(() => process.exit(), LONGEST_LIFE);
