import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The pages use the package by its public names, served from source. */
export const alias = [
  { find: /^gunnery$/, replacement: here("src/index.ts") },
  { find: /^gunnery\/(\w+)$/, replacement: here("src/$1/index.ts") },
];

const pages = [".", ...readdirSync(here("games"))].map((folder) => here(`games/${folder}/index.html`));

export default defineConfig({
  root: here("games"),
  base: "./",
  appType: "mpa",
  cacheDir: here("node_modules/.vite"),
  resolve: { alias },
  optimizeDeps: { noDiscovery: true, include: ["phaser"] },
  build: {
    outDir: here("site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages.filter((page) => existsSync(page)) },
  },
});
