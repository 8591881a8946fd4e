// The 2D adapters against the core, in Chromium, with rendering left out.
import { fileURLToPath } from "node:url";
import type { Browser } from "playwright-core";
import { build } from "rolldown";
import { launchBrowser } from "../../scripts/browser.js";
import { printTable } from "../table.js";
import { median, microseconds } from "./figures.js";
import type * as PageModule from "./page.js";

const ADAPTERS = ["PixiJS", "PixiJS particles", "Phaser"];
const STEPS = 30;
/** The first rounds warm the code, and last as long as the average shell. */
const WARM_ROUNDS = 6;
const TIMED_ROUNDS = 5;
const SIZES = [100, 10_000];
const CALL_ROUNDS = 7;

/** A browser, and the bundled script for the pages of each stage. */
interface Site {
  readonly browser: Browser;
  readonly scripts: Record<string, string>;
}

interface Tab {
  names: typeof PageModule.names;
  call(name: "prepareScene" | "prepareStage" | "prepareCall", ...values: (string | number)[]): Promise<unknown>;
  /** Milliseconds of the page's own CPU time for each step or call, so that other work on the machine counts less. */
  time(): Promise<number>;
  close(): Promise<void>;
}

/** Each stage has a page of its own, so that none pays for code that another has made polymorphic. */
async function openTab({ browser, scripts }: Site, stage: string): Promise<Tab> {
  const page = await browser.newPage();
  await page.addScriptTag({ content: scripts[stage] });
  const module = await page.evaluateHandle<typeof PageModule>("bench");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const threadTime = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ??
    Number.NaN;
  const timeOf = async (run: () => Promise<number>): Promise<[milliseconds: number, count: number]> => {
    const start = await threadTime();
    const count = await run();
    return [1000 * ((await threadTime()) - start), count];
  };
  return {
    names: await module.evaluate(({ names }) => names),
    call: (name, ...values) =>
      module.evaluate((page, { name, values }) => Reflect.apply(page[name], page, values), { name, values }),
    async time() {
      const [overhead] = await timeOf(() => module.evaluate(() => 0));
      const [milliseconds, count] = await timeOf(() => module.evaluate(({ run }) => run()));
      return Math.max(milliseconds - overhead, 0) / count;
    },
    close: () => page.close(),
  };
}

/** The stages take turns, round by round, so that a slow spell of the machine falls on all of them. */
async function sceneRow(site: Site, scene: string): Promise<string[]> {
  // A particle cannot hold a gun's art.
  const stages = ["core", ...ADAPTERS].filter((stage) => !(stage.includes("particles") && scene.includes("tanks")));
  const runs = [];
  for (const stage of stages) {
    const tab = await openTab(site, stage);
    await tab.call("prepareScene", stage, scene, STEPS);
    runs.push({ tab, times: [] as number[] });
  }
  for (let round = 0; round < WARM_ROUNDS + TIMED_ROUNDS; round++)
    for (const { tab, times } of runs) times.push(await tab.time());
  for (const { tab } of runs) await tab.close();
  const medians = runs.map(({ times }) => median(times.slice(WARM_ROUNDS)));
  const cellOf = (time: number | undefined): string =>
    time ? `${time.toFixed(2)} (${(time / medians[0]).toFixed(1)} ×)` : "";
  return [scene, medians[0].toFixed(2), ...ADAPTERS.map((stage) => cellOf(medians[stages.indexOf(stage)]))];
}

/** One column for each size. The first scene, whose times are dropped, warms the code. */
async function callColumns(site: Site, stage: string): Promise<string[][]> {
  const tab = await openTab(site, stage);
  const columns = [];
  for (const size of [SIZES[0], ...SIZES]) {
    await tab.call("prepareStage", stage, size);
    const cells = [];
    for (const call of tab.names.calls) {
      const times = [];
      while (times.length < CALL_ROUNDS && (await tab.call("prepareCall", call))) times.push(await tab.time());
      cells.push(times.length > 0 ? microseconds(1000 * median(times)) : "");
    }
    columns.push(cells);
  }
  await tab.close();
  return columns.slice(1);
}

/** Leaves out the engines that a stage does not use, because loading them takes longer than timing a scene. */
async function bundleWithout(...external: string[]): Promise<string> {
  const { output } = await build({
    input: fileURLToPath(new URL("page.ts", import.meta.url)),
    tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)),
    external,
    output: { format: "iife", name: "bench" },
    logLevel: "silent",
    write: false,
  });
  return output[0].code;
}

async function withSite(report: (site: Site, names: Tab["names"]) => Promise<void>): Promise<void> {
  const [pixi, phaser] = [
    ["pixi.js", "gunnery/pixi"],
    ["phaser", "gunnery/phaser"],
  ];
  const PixiJS = await bundleWithout(...phaser);
  const scripts = {
    core: await bundleWithout(...pixi, ...phaser),
    PixiJS,
    "PixiJS particles": PixiJS,
    Phaser: await bundleWithout(...pixi),
  };
  const site = { browser: await launchBrowser(), scripts };
  try {
    await report(site, (await openTab(site, "core")).names);
  } finally {
    await site.browser.close();
  }
}

/** `pattern` picks some of the scenes. */
export function reportFlatAdapters(pattern = /./): Promise<void> {
  return withSite(async (site, { scenes }) => {
    const rows = [];
    for (const scene of scenes.filter((name) => pattern.test(name))) rows.push(await sceneRow(site, scene));
    printTable(["Milliseconds a step", "Core", ...ADAPTERS], rows);
  });
}

export function reportFlatAdapterCalls(): Promise<void> {
  return withSite(async (site, { calls }) => {
    const stages = ["PixiJS", "Phaser"];
    const cases = stages.flatMap((stage) => SIZES.map((size) => ({ stage, size })));
    const columns: string[][] = [];
    for (const stage of stages) columns.push(...(await callColumns(site, stage)));
    printTable(
      ["Microseconds a call", ...cases.map(({ stage, size }) => `${stage}, ${size.toLocaleString("en")} objects`)],
      calls.map((call, row) => [call, ...columns.map((column) => column[row])]),
    );
  });
}
