import { defineConfig } from "vitest/config";
import { alias } from "./vite.config.js";

const command = process.env.npm_lifecycle_event;
/** `npm test` leaves out the slow files. Any other way of starting Vitest runs them too. */
const leftOut = command === "test" ? ["**/*.slow.test.ts"] : [];
const ONLINE = "test/browser/**/*online*.test.ts";

export default defineConfig({
  resolve: { alias },
  test: {
    testTimeout: command === "test:long" ? 3_600_000 : 300_000,
    hookTimeout: 300_000,
    // Vitest would leave a core for itself, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        // Worlds share no state, so these files can share a process, which then loads and optimises the engine once.
        test: { name: "engine", include: ["test/engine/**/*.test.ts"], exclude: leftOut, isolate: false },
      },
      {
        extends: true,
        test: { name: "node", include: ["test/**/*.test.ts"], exclude: ["test/{engine,browser}/**", ...leftOut] },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          exclude: [ONLINE, ...leftOut],
          globalSetup: "test/games/global-setup.ts",
        },
      },
      {
        extends: true,
        // Online games run on the real clock, so they go last and one at a time.
        test: {
          name: "online",
          include: [ONLINE],
          exclude: leftOut,
          provide: { hasOwnSite: true },
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
