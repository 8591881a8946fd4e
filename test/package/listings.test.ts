import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { afterAll, expect, it } from "vitest";
import { withFreshListings } from "../../scripts/listings/listings.js";
import { findNeeds, standaloneCode } from "../../scripts/listings/standalone.js";
import { findDocs } from "../../scripts/pages/project.js";
import { filesOf, proseOf, RECIPES, saveFiles } from "./reader.js";

const scratch = mkdtempSync(join(tmpdir(), "gunnery-listings-"));
afterAll(() => rmSync(scratch, { recursive: true }));

it("has listings that match their files", () => {
  const stale = findDocs().filter((page) => withFreshListings(page) !== readFileSync(page, "utf8"));
  expect(stale, "These pages show old code. Run `npm run docs:listings`").toEqual([]);
});

it("has no page that needs TypeDoc to be read", () => {
  const pages = findDocs().filter((page) => /\{@(include|link)/.test(readFileSync(page, "utf8").replace(/`.*?`/g, "")));
  expect(pages, "See the marks for listings in docs/contributing.md").toEqual([]);
});

it.each(RECIPES)("shows all of the %s recipe, in order, and how to run it", (name) => {
  const page = `docs/recipe-${name}.md`;
  const lines = (code) => code?.split("\n").filter(Boolean);
  const shown = filesOf(page);
  for (const file of findNeeds(resolve(`games/recipes/${name}/index.html`)).files) {
    expect(lines(shown[basename(file)]), file).toEqual(lines(standaloneCode(file)));
  }
  expect(readFileSync(page, "utf8")).toContain("npx vite");
});

it.each(RECIPES)("names every file that a reader must copy for the %s recipe, and no other", (name) => {
  const [section] = proseOf(`docs/recipe-${name}.md`).match(/^## The files to copy$.*?^## /ms);
  const named = [...section.matchAll(/`(\w+\.\w+)`/g)].map(([, file]) => file);
  const needed = findNeeds(resolve(`games/recipes/${name}/index.html`)).files.map((file) => basename(file));
  expect(named.sort()).toEqual(needed.sort());
});

it("fills new marks, replaces old code, and keeps the prose between them", () => {
  const page = join(scratch, "page.md");
  const source = (price) => `// #region a\nlet a = "${price}";\n// #endregion a\n// #region b\nb();\n// #endregion b\n`;
  const rewrite = () => writeFileSync(page, withFreshListings(page));
  saveFiles(scratch, { "x.ts": source("$1"), "page.md": "Before\n\n<!-- code x.ts#b -->\n\nAfter\n" });
  rewrite();
  writeFileSync(page, `<!-- code x.ts#a -->\n\n${readFileSync(page, "utf8")}`);
  rewrite();
  expect(filesOf(page)).toEqual({ "x.ts": 'let a = "$1";\nb();\n' });
  saveFiles(scratch, { "x.ts": source("$&") });
  rewrite();
  expect(filesOf(page)).toEqual({ "x.ts": 'let a = "$&";\nb();\n' });
  expect(readFileSync(page, "utf8")).toMatch(/part 1 of 2.*\nBefore\n.*part 2 of 2.*\nAfter\n$/s);

  writeFileSync(page, "<!-- code x.ts#c -->\n");
  expect(rewrite).toThrow('has no region "c"');
});
