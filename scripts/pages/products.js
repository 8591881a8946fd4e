import { exec } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { promisify } from "node:util";
import sirv from "sirv";
import { redirectFolders } from "./folders.js";
import { inProject, TARBALL } from "./project.js";

/**
 * The parts of the site that other tools make: each one's path, and the command that writes it under a folder.
 * @type {Map<string, (folder: string) => string>}
 */
const COMMANDS = new Map([
  // A missing comment or a type error is for `npm run docs` to fail on. It should not take the manual off the site.
  [
    "manual",
    (folder) =>
      `npm run docs -- --out "${join(folder, "manual")}" --frontPage ../ --skipErrorChecking --treatWarningsAsErrors false`,
  ],
  [TARBALL, (folder) => `npm pack --pack-destination "${folder}"`],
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
 * after an edit, so that it starts at once.
 * @returns {import("vite").Plugin}
 */
export function products() {
  return {
    name: "products",

    async writeBundle() {
      const { root, build } = this.environment.config;
      for (const command of COMMANDS.values()) await run(command(resolve(root, build.outDir)));
    },

    configureServer({ middlewares, watcher, config }) {
      const folder = join(config.cacheDir, "products");
      mkdirSync(folder, { recursive: true });
      const redirect = redirectFolders(folder);
      const serve = sirv(folder, { dev: true });
      /** @type {Map<string, Promise<unknown>>} */
      const made = new Map();
      watcher.add(SOURCES).on("all", (_, file) => {
        if (SOURCES.some((source) => file === source || file.startsWith(source + sep))) made.clear();
      });

      middlewares.use((request, response, next) => {
        const [, name] = (request.url ?? "").split(/[/?]/);
        const command = COMMANDS.get(name);
        if (!command) return next();
        const making = made.get(name) ?? run(command(folder));
        made.set(name, making);
        making.then(() => redirect(request, response, () => serve(request, response, next)), next);
      });
    },
  };
}
