import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @param {string} path From the project's root.
 * @returns {string}
 */
export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * @param {string} path From the project's root.
 * @returns {string}
 */
export const readText = (path) => readFileSync(inProject(path), "utf8");

/**
 * @type {{
 *   name: string,
 *   version: string,
 *   license: string,
 *   exports: Record<string, string | { types: string }>,
 *   devDependencies: Record<string, string>,
 * }}
 */
export const PACKAGE = JSON.parse(readText("package.json"));

/** The file that `npm pack` writes. */
export const TARBALL = `${PACKAGE.name}-${PACKAGE.version}.tgz`;

/**
 * @param {string} root
 * @returns {string[]} Every folder under `root` that has a page, however deep, such as "range"; "." is `root` itself.
 */
export function findPages(root) {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => basename(file) === "index.html")
    .map((file) => dirname(file).replaceAll(sep, "/"))
    .sort();
}

/** @returns {string[]} Every Markdown file under docs/, from the project's root. */
export function findDocs() {
  return readdirSync(inProject("docs"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file.replaceAll(sep, "/")}`)
    .sort();
}
