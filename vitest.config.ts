import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { alias } from "./vite.config.js";

const command = process.env.npm_lifecycle_event;
/** `npm test` leaves out the slow files. Any other way of starting Vitest runs them too. */
const leftOut = command === "test" ? ["**/*.slow.test.ts"] : [];
const ONLINE = "test/browser/**/*online*.test.ts";

/** A project that extended the root would also copy its `maxWorkers`, and then ignore the command line's. */
function project(test: NonNullable<TestProjectInlineConfiguration["test"]>): TestProjectInlineConfiguration {
  return {
    resolve: { alias },
    test: {
      testTimeout: command === "test:long" ? 3_600_000 : 300_000,
      hookTimeout: 300_000,
      ...test,
      exclude: [...(test.exclude ?? []), ...leftOut],
    },
  };
}

export default defineConfig({
  test: {
    // Vitest would leave a core for itself, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      // Worlds share no state, so these files can share a process, which then loads and optimises the engine once.
      project({ name: "engine", include: ["test/engine/**/*.test.ts"], isolate: false }),
      project({ name: "node", include: ["test/**/*.test.ts"], exclude: ["test/{engine,browser}/**"] }),
      project({
        name: "browser",
        include: ["test/browser/**/*.test.ts"],
        exclude: [ONLINE],
        globalSetup: "test/games/global-setup.ts",
      }),
      // Online games run on the real clock, so they go last and one at a time.
      project({
        name: "online",
        include: [ONLINE],
        provide: { hasOwnSite: true },
        fileParallelism: false,
        sequence: { groupOrder: 1 },
      }),
    ],
  },
});
