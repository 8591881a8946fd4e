import { exec } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { promisify } from "node:util";
import express from "express";
import { redirectFolders } from "./folders.js";
import { inProject, readText, TARBALL } from "./project.js";

/** A missing comment or a type error is for `npm run docs` to fail on. It should not take the manual off the site. */
const LENIENT = "--skipErrorChecking --treatWarningsAsErrors false";

/**
 * The parts of the site that other tools make, by path. `command` writes one under a folder.
 * @type {Map<string, { what: string, command: (folder: string) => string }>}
 */
const PRODUCTS = new Map([
  [
    "manual",
    {
      what: "the manual",
      command: (folder) => `npm run docs -- --out "${join(folder, "manual")}" --frontPage ../ ${LENIENT}`,
    },
  ],
  [TARBALL, { what: "the package", command: (folder) => `npm pack --pack-destination "${folder}"` }],
]);

/** What they are made from. */
const SOURCES = ["README.md", "docs", "src", "games/recipes"].map(inProject);

/**
 * @param {string} command
 * @returns {Promise<unknown>}
 */
const run = (command) => promisify(exec)(command, { cwd: inProject(".") });

/**
 * Adds the manual and the packed library to the site. The dev server makes each when it is first asked for, and again
 * after an edit, so that it starts at once. Meanwhile a visitor is shown building.html.
 * @returns {import("vite").Plugin}
 */
export function products() {
  return {
    name: "products",

    async writeBundle() {
      const { root, build } = this.environment.config;
      for (const { command } of PRODUCTS.values()) await run(command(resolve(root, build.outDir)));
    },

    configureServer({ middlewares, watcher, config }) {
      const folder = join(config.cacheDir, "products");
      mkdirSync(folder, { recursive: true });
      const redirect = redirectFolders(folder);
      const serve = express().use(express.static(folder, { redirect: false }));
      /** @type {Map<string, { ending: Promise<unknown>, isDone: boolean }>} */
      const builds = new Map();
      watcher.add(SOURCES).on("all", (_, file) => {
        if (SOURCES.some((source) => file === source || file.startsWith(source + sep))) builds.clear();
      });

      middlewares.use((request, response, next) => {
        const [, name] = (request.url ?? "").split(/[/?]/);
        const product = PRODUCTS.get(name);
        if (!product) return next();
        const build = builds.get(name) ?? { ending: run(product.command(folder)), isDone: false };
        builds.set(name, build);

        const isWatched = !build.isDone && request.headers.accept?.includes("text/html");
        if (isWatched) {
          response.writeHead(202, { "content-type": "text/html", "cache-control": "no-store" });
          response.end(readText("scripts/pages/building.html").replaceAll("{{what}}", product.what));
        }
        build.ending.then(
          () => {
            build.isDone = true;
            if (!isWatched) redirect(request, response, () => serve(request, response));
          },
          (error) => {
            if (!isWatched) response.writeHead(500, { "content-type": "text/plain" }).end(error.message + error.stdout);
          },
        );
      });
    },
  };
}
