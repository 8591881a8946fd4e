import { defineConfig } from "vitest/config";
import { alias } from "./vite.config.js";

export default defineConfig({
  resolve: { alias },
  test: {
    testTimeout: process.env.npm_lifecycle_event === "test:long" ? 3_600_000 : 300_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: "engine", include: ["test/**/*.test.ts"], exclude: ["test/browser/**"] },
      },
      {
        extends: true,
        // One page at a time: without a GPU each takes every core.
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
