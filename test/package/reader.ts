// Reads the manual's pages as plain Markdown, with no help from the scripts that write them.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const RECIPES = readdirSync("games/recipes").filter((name) => !name.includes("."));

/** A page without its blocks of code. */
export const proseOf = (page) => readFileSync(page, "utf8").replace(/^```[\s\S]*?^```$/gm, "");

/** The blocks of code that stand under the name of a file. */
export const listingsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^\*\*`(.+?)`\*\*.*:\n\n```\w+\n([\s\S]*?)^```$/gm)].map(
    ([, name, code]) => ({
      name,
      code,
    }),
  );

/** The files that a reader has after saving every listing, with the parts of each joined in order. */
export function filesOf(page): Record<string, string> {
  const files = {};
  for (const { name, code } of listingsOf(page)) files[name] = (files[name] ?? "") + code;
  return files;
}

export function saveFiles(folder, files: Record<string, string>) {
  mkdirSync(folder, { recursive: true });
  for (const [name, code] of Object.entries(files)) writeFileSync(join(folder, name), code);
}
