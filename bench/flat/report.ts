// The 2D adapters against the core, in Chromium, with rendering left out.
import { type Site, startSite } from "../../scripts/site.js";
import { printTable } from "../table.js";
import type * as PageModule from "./page.js";

const ADAPTERS = ["PixiJS", "PixiJS particles", "Phaser"];
const STEPS = 60;
/** The first rounds warm the code, and outlast the first shells. */
const WARM_ROUNDS = 4;
const TIMED_ROUNDS = 5;
const SIZES = [100, 10_000];

interface Tab {
  names: typeof PageModule.names;
  call(name: "prepareScene" | "prepareStage" | "prepareCall", ...values: (string | number)[]): Promise<unknown>;
  /** Milliseconds of the page's own CPU time for each step or call, so that other work on the machine counts less. */
  time(): Promise<number>;
  close(): Promise<void>;
}

/** Each stage has a page of its own, so that none pays for code that another has made polymorphic. */
async function openTab(site: Site): Promise<Tab> {
  const { page } = await site.open(site.urlOf("test/browser/blank.html"));
  const module = await page.evaluateHandle<typeof PageModule>(`import("${site.urlOf("bench/flat/page.ts")}")`);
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

function median(values: number[]): number {
  return values.sort((first, second) => first - second)[values.length >> 1];
}

/** The stages take turns, round by round, so that a slow spell of the machine falls on all of them. */
async function sceneRow(site: Site, scene: string): Promise<string[]> {
  // A particle cannot hold a gun's art.
  const stages = ["core", ...ADAPTERS].filter((stage) => !(stage.includes("particles") && scene.includes("tanks")));
  const runs = [];
  for (const stage of stages) {
    const tab = await openTab(site);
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

async function callColumn(site: Site, stage: string, size: number): Promise<string[]> {
  const tab = await openTab(site);
  const cells = [];
  for (const call of tab.names.calls) {
    const times = [];
    await tab.call("prepareStage", stage, size);
    for (let round = 0; round < 5; round++) {
      await tab.call("prepareCall", call);
      times.push(await tab.time());
    }
    cells.push((1000 * median(times.slice(2))).toFixed(1));
  }
  await tab.close();
  return cells;
}

async function withSite(report: (site: Site, names: Tab["names"]) => Promise<void>): Promise<void> {
  const site = await startSite();
  try {
    await report(site, (await openTab(site)).names);
  } finally {
    await site.close();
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
    const cases = ["PixiJS", "Phaser"].flatMap((stage) => SIZES.map((size) => ({ stage, size })));
    const columns: string[][] = [];
    for (const { stage, size } of cases) columns.push(await callColumn(site, stage, size));
    printTable(
      ["Microseconds a call", ...cases.map(({ stage, size }) => `${stage}, ${size.toLocaleString("en")} objects`)],
      calls.map((call, row) => [call, ...columns.map((column) => column[row])]),
    );
  });
}
