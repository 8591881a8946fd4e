// Writes code from the project's files into the manual's pages. docs/contributing.md describes the marks.
import { readFileSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { PACKAGE, TARBALL } from "../pages/project.js";
import { findNeeds, standaloneCode } from "./standalone.js";

/** A mark, and what was last written under it. */
const LISTING = /^<!-- (code|setup) ([^\s#]+)(?:#(\S+))? -->$(?:\n(?:(?!^<!-- )[\s\S])*^<!-- end -->$)?/gm;

/**
 * @param {string} page The path of a Markdown file.
 * @returns {string} Its text, with each listing as the code is now.
 */
export function withFreshListings(page) {
  const text = readFileSync(page, "utf8").replaceAll("\r\n", "\n");
  /** @type {(link: string) => string} */
  const pathOf = (link) => resolve(dirname(page), link);
  const listed = [...text.matchAll(LISTING)].filter(([, kind]) => kind === "code").map(([, , link]) => pathOf(link));
  /** @type {string[]} */
  const written = [];

  /** @type {(path: string, region?: string) => string} */
  function nextPart(path, region) {
    written.push(path);
    const [part, parts] = [written, listed].map((paths) => paths.filter((other) => other === path).length);
    return listing(path, region, parts > 1 ? `, part ${part} of ${parts}` : "");
  }

  return text.replace(LISTING, (old, kind, link, region) => {
    const body = kind === "code" ? nextPart(pathOf(link), region) : setup(pathOf(link), listed);
    return [old.split("\n")[0], body, "<!-- end -->"].join("\n\n");
  });
}

/**
 * @param {string} path
 * @param {string} [region]
 * @param {string} [part]
 * @returns {string} A block of code under the name of its file.
 */
function listing(path, region, part = "") {
  return `**\`${basename(path)}\`**${part}:\n\n\`\`\`${extname(path).slice(1)}\n${standaloneCode(path, region)}\`\`\``;
}

/**
 * @param {string} page The path of an index.html.
 * @param {string[]} listed The files that are listed elsewhere on the manual's page.
 * @returns {string} How to run the page in an empty folder, and the other files that it needs.
 */
function setup(page, listed) {
  const { files, packages } = findNeeds(page);
  const names = packages.filter((name) => name !== PACKAGE.name);
  const types = names.map((name) => `@types/${name}`).filter((name) => name in PACKAGE.devDependencies);
  return [
    `Make an empty folder, and put [\`${TARBALL}\`](install.md) in it. Save each listing on this page there, under the
name that it is given. Where a file comes in parts, join them in order. Then run these commands in the folder, and open the
address that Vite prints.`,
    [
      "```sh",
      "npm init -y",
      ["npm install", `./${TARBALL}`, ...names].join(" "),
      ["npm install --save-dev vite", ...types].join(" "),
      "npx vite",
      "```",
    ].join("\n"),
    ...files.filter((file) => !listed.includes(file)).map((file) => listing(file)),
  ].join("\n\n");
}
