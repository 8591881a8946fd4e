// Follows the tutorial and each recipe as a reader would: in an empty folder, from the text of the page alone.
import { execSync, spawn } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { buildLibrary } from "../../scripts/build/library.js";
import { TARBALL } from "../../scripts/pages/project.js";
import { emptyFolder } from "../games/folder.js";
import { expectPicture, SMALL } from "../games/picture.js";
import { serveSite } from "../games/site.js";
import { filesOf, listingsOf, RECIPES, saveFiles } from "../package/reader.js";

const site = serveSite();
const packed = mkdtempSync(join(tmpdir(), "gunnery-"));
const env = { ...process.env, NODE_ENV: undefined, npm_config_prefer_offline: "true", npm_config_audit: "false" };

beforeAll(async () => {
  // Apart from dist/, which another test may be rebuilding.
  await buildLibrary(join(packed, "dist"));
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  saveFiles(packed, { "package.json": JSON.stringify(manifest) });
  execSync("npm pack", { cwd: packed, stdio: "pipe" });
});
afterAll(() => rmSync(packed, { recursive: true }));

/** Runs the page's commands in a folder that holds the tarball and these files. Returns the address that Vite prints. */
async function follow(page, files): Promise<string> {
  const folder = emptyFolder();
  cpSync(join(packed, TARBALL), join(folder, TARBALL));
  saveFiles(folder, files);
  const blocks = [...readFileSync(page, "utf8").matchAll(/^```sh\n(.*?)\n```$/gms)];
  const commands = blocks.flatMap(([, lines]) => lines.split("\n"));
  expect(commands.pop()).toBe("npx vite");
  for (const command of commands) execSync(command, { cwd: folder, env, stdio: "pipe" });

  // Without npx in between, so that it can be stopped.
  const vite = spawn(process.execPath, ["node_modules/vite/bin/vite.js", "--port", "0"], { cwd: folder, env });
  onTestFinished(() => void vite.kill());
  let printed = "";
  for (const stream of [vite.stdout, vite.stderr])
    stream.on("data", (text) => {
      printed += text;
    });
  const address = /http:\/\/localhost:\d+\//;
  await expect.poll(() => stripVTControlCharacters(printed), { timeout: 120_000 }).toMatch(address);
  return stripVTControlCharacters(printed).match(address)[0];
}

test.each(RECIPES)("the %s recipe runs when it is copied as its page says", async (name) => {
  const recipe = `docs/recipe-${name}.md`;
  const { page } = await site.open(await follow(recipe, filesOf(recipe)), SMALL);
  expect(await page.evaluate(() => getComputedStyle(document.body).margin)).toBe("0px");
  await expectPicture(page);
});

test("each step of the tutorial does what the tutorial says", async () => {
  const [html, ...parts] = listingsOf("docs/tutorial.md").map(({ code }) => code);
  expect(parts).toHaveLength(4);
  const steps = {
    drawn: parts.slice(0, 2).join(""),
    firing: parts.slice(0, 3).join(""),
    whole: parts.join(""),
    fast: parts.join("").replace("speed: 600", "speed: 100000"),
  };
  const files = Object.entries(steps).flatMap(([step, code]) => [
    [`${step}.html`, html.replace("main.ts", `${step}.ts`)],
    [`${step}.ts`, code],
  ]);
  const address = await follow("docs/tutorial.md", Object.fromEntries(files));

  /** Opens a step with its frames in the test's hands. `play` returns each line of text that the canvas was given. */
  async function open(step) {
    const { page } = await site.open(site.urlOf("test/browser/blank.html"));
    await page.addInitScript(() => {
      const lines = [];
      let [time, next] = [0, undefined];
      CanvasRenderingContext2D.prototype.fillText = (line) => lines.push(line);
      window.requestAnimationFrame = (frame) => {
        next = frame;
      };
      window.play = (seconds) => {
        for (let frame = 0; frame < seconds * 50; frame++) {
          time += 20;
          next(time);
        }
        return lines.splice(0);
      };
    });
    await page.goto(`${address}${step}.html`);
    const play = (seconds) => page.evaluate((seconds) => window.play(seconds), seconds);
    const point = (x, y) => page.dispatchEvent("canvas", "pointermove", { clientX: x + 8, clientY: y + 8 });
    return { play, point };
  }
  const healths = (lines) => [...new Set(lines.map((line) => Number(line.match(/\d+/)[0])))];

  expect(await (await open("drawn")).play(0)).toEqual([expect.stringContaining("Health: 100")]);

  const lines = await (await open("firing")).play(5.8);
  expect(healths(lines)).toEqual([100, 90, 80, 70, 60, 50, 40, 30, 20, 10]);
  expect(healths(lines.slice(-1))).toEqual([100]);

  for (const step of ["whole", "fast"]) {
    const { play, point } = await open(step);
    await point(560, 280);
    expect((await play(3)).at(-1)).toBe("Health: 100. Turret: blocked.");
    // The centre is still behind the wall.
    await point(560, 192);
    expect(healths(await play(3))).toContain(80);
  }
});
