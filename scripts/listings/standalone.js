// Turns a page of the site into the files of one folder, which a reader can copy and run.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";

/** A path in an import, a `@import`, a `<script>` or a `<link>`. The first group is what leads up to it. */
const REFERENCE = /((?:\bfrom |\bimport[ (]|<script[^>]* src=|<link[^>]* href=)")([^"]+)(?=")/g;
/** The lines of a page that only tie it to the rest of the site. */
const SITE_ONLY = /^ *<meta name="description".*\n|^ *<nav>[\s\S]*?<\/nav>\n/gm;
/** The site's icon gives way to an empty one. With none at all, a browser logs that /favicon.ico is missing. */
const ICON = /(<link rel="icon" href=")[^"]+/;
const REGION_MARK = /^ *\/\/ #(end)?region.*\n/gm;

/**
 * @param {string} path
 * @param {string} [region] The name after `// #region`. Without one, the whole file.
 * @returns {string} The code, with every path in it pointing into the same folder.
 */
export function standaloneCode(path, region) {
  let code = readCode(path);
  if (region) {
    const match = code.match(new RegExp(`// #region ${region}\\n(.*?) *// #endregion ${region}\\n`, "s"));
    if (!match) throw new Error(`${path} has no region "${region}".`);
    code = match[1];
  }
  return code
    .replace(REGION_MARK, "")
    .replace(REFERENCE, (whole, lead, target) => (isLocal(target) ? `${lead}./${basename(target)}` : whole));
}

/**
 * @param {string} page The path of an index.html.
 * @returns {{ files: string[], packages: string[] }} All that it needs, however indirectly, and the page itself.
 */
export function findNeeds(page) {
  const files = new Set([page]);
  const packages = new Set();
  for (const file of files) {
    for (const [, , target] of readCode(file).matchAll(REFERENCE)) {
      if (isLocal(target)) files.add(findSource(resolve(dirname(file), target)));
      else if (!URL.canParse(target)) packages.add(target.match(/^(@[^/]+\/)?[^/]+/)?.[0]);
    }
  }
  const names = [...files].map((file) => basename(file));
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new Error(`${page} needs two files named ${twice}, which cannot share a folder.`);
  return { files: [...files], packages: [...packages].sort() };
}

/** @type {(target: string) => boolean} */
const isLocal = (target) => target.startsWith(".");

/** @type {(path: string) => string} */
function readCode(path) {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n").replace(SITE_ONLY, "").replace(ICON, "$1data:,");
}

/**
 * @param {string} path As it is imported, which is with ".js" for a TypeScript file.
 * @returns {string}
 */
function findSource(path) {
  return [".ts", ".tsx"].map((ending) => path.replace(/\.js$/, ending)).find(existsSync) ?? path;
}
