import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/**
 * Sends `/range` on to `/range/`, as static hosts do. Without the slash, a page's relative links would go astray.
 * @returns {import("vite").Plugin}
 */
export function folderRedirects() {
  return {
    name: "folder-redirects",
    configureServer({ middlewares, config }) {
      middlewares.use(redirectFolders(config.root));
    },
    configurePreviewServer({ middlewares, config }) {
      middlewares.use(redirectFolders(resolve(config.root, config.build.outDir)));
    },
  };
}

/**
 * @param {string} root
 * @returns {import("vite").Connect.NextHandleFunction}
 */
export function redirectFolders(root) {
  return (request, response, next) => {
    const { pathname, search } = new URL(request.url ?? "/", "http://localhost");
    if (pathname.endsWith("/") || !existsSync(join(root, pathname, "index.html"))) return next();
    response.writeHead(302, { location: `./${pathname.split("/").at(-1)}/${search}` }).end();
  };
}
