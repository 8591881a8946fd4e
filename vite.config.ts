import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { folderRedirects } from "./scripts/pages/folders.js";
import { frontPage } from "./scripts/pages/front-page.js";
import { products } from "./scripts/pages/products.js";
import { findPages, inProject as here } from "./scripts/pages/project.js";
import { rooms } from "./scripts/pages/rooms.js";

const built = process.env.GUNNERY_BUILT;

/** Pages and tests use the package by its public names: from source, or as built in the folder `GUNNERY_BUILT`. */
export const alias = [
  { find: /^gunnery(\/\w+)?$/, replacement: here(built ? `${built}$1/index.js` : "src$1/index.ts") },
];

/** Babylon.js is imported file by file. All must be bundled together, or a page would load two copies of its classes. */
const babylonModules = ["src/babylon", "games/recipes/first-person"].flatMap((folder) =>
  readdirSync(here(folder))
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => readFileSync(here(`${folder}/${file}`), "utf8").match(/@babylonjs\/[\w/.]+\.js/g) ?? []),
);

export default defineConfig({
  root: here("games"),
  base: "./",
  appType: "mpa",
  cacheDir: here("node_modules/.vite"),
  plugins: [folderRedirects(), frontPage(), products(), rooms()],
  resolve: { alias },
  optimizeDeps: {
    noDiscovery: true,
    include: [
      "phaser",
      "@colyseus/sdk",
      "@colyseus/schema",
      "pixi.js",
      "react",
      "react/jsx-dev-runtime",
      "react-dom/client",
      "@react-three/fiber",
      "@react-three/drei",
      ...babylonModules,
    ],
    // Or React Three Fiber would be bundled with a second copy.
    exclude: ["three"],
  },
  build: {
    outDir: here("site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: findPages(here("games")).map((page) => here(`games/${page}/index.html`)) },
  },
});
