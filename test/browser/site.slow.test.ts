import { execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { recipeCards } from "../../scripts/pages/front-page.js";
import { findDocs, findPages, TARBALL } from "../../scripts/pages/project.js";
import type { Site, Visit } from "../../scripts/site.js";
import { joinSite } from "../games/site.js";
import { codeBlocks } from "../support/markdown.js";

const scratch = mkdtempSync(join(tmpdir(), "gunnery-site-"));
const built = join(scratch, "host/some/where");
const README = readFileSync("README.md", "utf8");
const DESKTOP = { width: 1366, height: 768 };
let site: Site;
let server: PreviewServer;
let visit: Visit;

beforeAll(async () => {
  await build({ configFile: "vite.config.ts", logLevel: "error", build: { outDir: built } });
  server = await preview({
    configFile: "vite.config.ts",
    build: { outDir: join(scratch, "host") },
    preview: { host: "127.0.0.1", port: 0 },
  });
  site = await joinSite();
});
afterEach(async () => {
  await visit?.page.close();
  expect(visit?.errors ?? []).toEqual([]);
  visit = undefined;
});
afterAll(async () => {
  await site?.close();
  await server?.close();
  rmSync(scratch, { recursive: true });
});

const builtHome = () => `${server.resolvedUrls.local[0]}some/where/`;

async function open(address, viewport = DESKTOP) {
  visit = await site.open(address, { viewport });
  return visit.page;
}

// These come first, while the dev server has built nothing.
describe("npm start, asked for what it has not yet built", () => {
  it("says that it is building the manual, and then opens it", async () => {
    const page = await open("");
    await page.getByRole("link", { name: "Manual", exact: true }).click();
    await page.getByRole("heading", { name: "Building the manual" }).waitFor();
    await page.waitForSelector("#tsd-nav-container a");
  });

  it("says that it is building the package, and then downloads it", async () => {
    const page = await open("");
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    await page.getByRole("heading", { name: "Building the package" }).waitFor();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe(TARBALL);
    await download.saveAs(join(scratch, TARBALL));
    expect(execSync(`tar -tzf ${TARBALL}`, { cwd: scratch, encoding: "utf8" })).toContain("dist/gunnery-2d.min.js");
    expect(await page.textContent("h1")).toBe("Ready");
  });
});

describe.each([
  ["npm start", () => ""],
  ["the built site, on a sub-path", builtHome],
])("%s", (_, home) => {
  it("has a front page whose every link answers, with or without a last slash", async () => {
    const page = await open(home());
    const links = await page.$$eval("a", (anchors) => [...new Set(anchors.map(({ href }) => href.split("#")[0]))]);
    const paths = links.map((link) => link.replace(page.url(), ""));
    const pages = findPages("games").flatMap((folder) => (folder === "." ? [] : `${folder}/`));
    expect(paths).toEqual(expect.arrayContaining([...pages, "manual/", "manual/modules.html"]));
    for (const link of links) {
      const response = await fetch(link.replace(/(?<=\w)\/$/, ""));
      await response.arrayBuffer();
      expect([response.status, response.url]).toEqual([200, link]);
    }
    expect((await fetch(`${page.url()}range?from=here`)).url).toBe(`${page.url()}range/?from=here`);
    expect((await fetch(`${page.url()}nowhere`)).status).toBe(404);
    expect((await fetch(`${page.url()}manual/nowhere.html`)).status).toBe(404);
  });

  it("has one search over the manual and the reference, and a way back", async () => {
    const page = await open(home());
    const front = page.url();
    const strangers = [];
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(front) && strangers.push(request.url()),
    );
    const find = async (words, href) => {
      await page.waitForFunction(() => window.searchEntries && document.querySelector("#tsd-nav-container a"));
      await page.getByRole("button", { name: "Search" }).click();
      await page.locator("#tsd-search-input").fill(words);
      await page.locator(`#tsd-search-results a[href*="${href}"]`).first().click();
      await page.waitForURL(`**/*${href}*`);
    };
    await page.getByRole("link", { name: "Manual", exact: true }).click();
    await find("Rapier", "benchmarks.html");
    await find("rollback", "online.html#rollback");
    await find("addTurret", "gunnery_2d.World.html");
    expect(strangers).toEqual([]);
    await page.getByRole("link", { name: "Games and demos" }).click();
    await page.waitForURL(front);
  });
});

describe("the built site", () => {
  it("says on its first screen what gunnery is and how to get it, with the README's sample and figures", async () => {
    const page = await open(builtHome());
    expect(await page.textContent(".pitch")).toContain("TypeScript library");
    expect(await page.textContent(".sample code")).toBe(codeBlocks("README.md")[0].trim());
    const figures = await page.locator(".claims mark").allTextContents();
    expect(figures.length).toBeGreaterThan(1);
    for (const figure of figures) expect(README).toContain(figure);
    const bottoms = await page.$$eval("nav, .install, .sample, .claims mark", (parts) =>
      parts.map((part) => part.getBoundingClientRect().bottom),
    );
    expect(Math.max(...bottoms)).toBeLessThan(DESKTOP.height);

    const [, tarball] = (await page.textContent(".install code")).match(/^npm install (\S+)$/);
    expect(`./${await page.getAttribute(".install a", "href")}`).toBe(tarball);
    expect(execSync(`tar -tzf ${tarball}`, { cwd: built, encoding: "utf8" })).toContain("package/dist/2d/index.js");
    for (const file of ["README.md", "docs/install.md", "docs/tutorial.md"]) {
      expect(readFileSync(file, "utf8"), file).toContain(`npm install ${tarball}`);
    }
  });

  it("leads each search with what a reader wants, and takes any punctuation as text", async () => {
    const page = await open(`${builtHome()}manual/`);
    await page.waitForFunction(() => window.searchEntries);
    await page.getByRole("button", { name: "Search" }).click();
    const input = page.locator("#tsd-search-input");
    for (const [query, first] of Object.entries({
      homing: /shells.html#.*missiles/,
      "homing:": /shells.html#.*missiles/,
      "Homing^ ~": /shells.html#.*missiles/,
      install: /install.html$/,
      addTurret: /#addturret$/,
      "world.step": /World.html#step$/,
    })) {
      await input.fill(query);
      expect(await page.locator("#tsd-search-results a").first().getAttribute("href"), query).toMatch(first);
    }
    await input.fill("<xyzzy>: +");
    expect(await page.textContent("#tsd-search-status")).toContain("<xyzzy>: +");

    await input.fill("install");
    await input.press("ArrowDown");
    await input.press("Enter");
    await page.waitForURL("**/install.html");
  });

  it("gives every sentence in a table most of a phone's width", async () => {
    const page = await open(builtHome(), { width: 360, height: 640 });
    const widths = [];
    for (const file of findDocs()) {
      await page.goto(builtHome() + file.replace("docs", "manual").replace(/md$/, "html"));
      await page.locator(".col-content").waitFor();
      const cells = await page.$$eval("td", (cells) =>
        cells.filter((cell) => cell.textContent.length > 40).map((cell) => cell.offsetWidth),
      );
      widths.push(...cells.map((width) => ({ file, width })));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), file).toBe(360);
    }
    expect(widths.length).toBeGreaterThan(50);
    expect(widths.filter(({ width }) => width < 270)).toEqual([]);
  });

  it.each([
    [320, 568],
    [568, 320],
    [802, 293],
  ])("fits %i × %i, with the install command on the first screen", async (width, height) => {
    const page = await open(builtHome(), { width, height });
    const install = await page.locator(".install").boundingBox();
    expect(install.y + install.height).toBeLessThan(height);
    for (const path of ["", "manual/turrets.html"]) {
      await page.goto(builtHome() + path);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });

  it("shows every card's picture, and starts every card's page", async () => {
    const page = await open(builtHome(), { width: 480, height: 270 });
    const widths = await page.$$eval(".cards img", (pictures) => pictures.map(({ naturalWidth }) => naturalWidth));
    expect(widths.slice(0, 3)).toEqual([960, 960, 960]);
    expect(widths).not.toContain(0);
    for (const address of await page.$$eval(".cards a", (links) => links.map(({ href }) => href))) {
      await page.goto(address);
      await page.waitForSelector("canvas");
    }
  });

  it("has every page of docs/ in its manual, in the README's order, and no dead link there", async () => {
    const page = await open(`${builtHome()}manual/`);
    await page.waitForSelector("#tsd-nav-container a");
    const menu = await page.$$eval("#tsd-nav-container a", (links) =>
      links.map((link) => link.href.split("manual/")[1]),
    );
    const listed = [...README.matchAll(/^\| \[.*?\]\(docs\/(.*?)\.md\)/gm)].map(([, name]) => `${name}.html`);
    const written = readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? file.replace(/md$/, "html") : []));
    expect(menu.slice(0, new Set(listed).size)).toEqual([...new Set(listed)]);
    expect(menu).toEqual(expect.arrayContaining(written));

    const dead = ["index.html", ...written].flatMap((name) => {
      const file = join(built, "manual", name);
      return [...readFileSync(file, "utf8").matchAll(/ (?:href|src)="([^"]+)"/g)]
        .map(([, link]) => new URL(link, pathToFileURL(file)))
        .filter((url) => url.protocol === "file:" && !existsSync(fileURLToPath(url)))
        .map((url) => `${name}: ${url}`);
    });
    expect(dead).toEqual([]);
  });

  it("has every section of the manual in its search, by the section's own anchor", () => {
    const read = (file) => readFileSync(join(built, "manual", file), "utf8");
    const rows = JSON.parse(read("assets/search.js").match(/^window.searchEntries = (.*);/)[1]);
    for (const file of readdirSync("docs").filter((file) => file.endsWith(".md"))) {
      const name = file.replace(/md$/, "html");
      const headings = [...read(name).matchAll(/<h[2-6] id="([^"]+)"/g)].map(([, id]) => `${name}#${id}`);
      expect(rows.map(({ url }) => url).filter((url) => url.startsWith(`${name}#`))).toEqual(headings);
    }
  });
});

it("finds nested pages, and gives each recipe a card", () => {
  const root = join(scratch, "games");
  const write = (path, text = "") => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write("index.html");
  expect(recipeCards(root)).toBe("");
  write("recipes/moat/index.html", '<title>Moat · gunnery</title><meta name="description" content="Hold it.">');
  write("recipes/moat/picture.jpg");
  expect(findPages(root)).toEqual([".", "recipes/moat"]);
  expect(recipeCards(root)).toContain(
    '<a href="recipes/moat/"><img src="recipes/moat/picture.jpg" alt=""><h3>Moat</h3><p>Hold it.</p>',
  );
  write("recipes/bare/index.html", "<title>Bare</title>");
  expect(() => recipeCards(root)).toThrow("a description in recipes/bare/index.html");
});
