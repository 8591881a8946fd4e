// The build shortens property names, so the built package is tested as well as the source.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { expect, it } from "vitest";
import { buildLibrary } from "../../scripts/build/library.js";
import { inOwnProcess } from "../support/in-own-process.js";
import { builtWith } from "./built.js";

const dist = builtWith(buildLibrary);
const urlOf = (entry) => pathToFileURL(`${dist}/${entry}/index.js`).href;

function runNode(...words) {
  const env = { ...process.env, GUNNERY_BUILT: dist, NO_COLOR: "1" };
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { env, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

it.each([
  ["the same bits", ["test/engine/same-bits", "-t", "has always had"]],
  ["saves and snapshots", ["test/engine/save", "test/engine/snapshots"]],
  ["options and errors", ["test/engine/bad-input", "test/engine/settings", "test/engine/queries"]],
  ["the 3D adapters", ["test/three/", "test/babylon/", "test/spatial/"]],
  ["the 2D adapters", ["test/browser/phaser-", "test/browser/pixi"]],
])(
  "passes the tests of %s",
  (_, filters) => {
    const { status, output } = runNode("node_modules/vitest/vitest.mjs", "run", "--maxWorkers=1", ...filters);
    expect(status, output).toBe(0);
    expect(output).toMatch(/Tests +\d+ passed/);
  },
  900_000,
);

it.each(["2d", "3d"])("has every export and member that the declarations of gunnery/%s promise", async (entry) => {
  const file = resolve(dist, entry, "index.d.ts");
  const program = ts.createProgram([file], { strict: true, types: [], lib: ["lib.es2022.d.ts"] });
  const checker = program.getTypeChecker();
  const declared = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const gunnery = await import(urlOf(entry));

  const at = (x) => (entry === "2d" ? { x, y: 0 } : { x, y: 0, z: 0 });
  const world = new gunnery.World();
  const Shape = (gunnery.circle ?? gunnery.sphere)(1);
  const Body = world.addBody({ shape: Shape, position: at(10), team: "red" });
  const Turret = world.addTurret({ team: "blue", shell: { speed: 100 } });
  const events = world.step(1);
  const objects = {
    World: world,
    Shape,
    Body,
    Turret,
    ShellsOf: world.shells,
    ShellView: world.shells.get(world.fire({ position: at(0), velocity: at(-1) })),
    Snapshot: world.snapshot(),
    Solution: Turret.solve(Body),
    Trace: Turret.trace(),
    FireEvent: events.find(({ type }) => type === "fire"),
    HitEvent: events.find(({ type }) => type === "hit"),
    ExpireEvent: world.step(100).find(({ type }) => type === "expire"),
    CastHit: world.cast({ from: at(0), to: at(20) }),
    BlastHit: world.blast({ position: at(8), radius: 5 })[0],
    Overlap: world.overlap({ position: at(8), radius: 5 })[0],
    InterceptionOf: gunnery.intercept({ from: at(0), target: at(5), speed: 1 }),
    ...(gunnery.tiles && { Tiles: gunnery.tiles({ columns: 1, rows: 1, tileWidth: 1, tileHeight: 1, solid: [1] }) }),
  };

  for (const [name, object] of Object.entries(objects)) {
    const type = checker.getDeclaredTypeOfSymbol(declared.find((symbol) => symbol.name === name));
    const members = type
      .getProperties()
      .filter(({ name, flags }) => !name.includes("#") && !(flags & ts.SymbolFlags.Optional));
    expect(members.length, name).toBeGreaterThan(0);
    expect(
      members.map((member) => member.name).filter((member) => !(member in object)),
      name,
    ).toEqual([]);
  }
  expect(Object.keys(gunnery).sort()).toEqual(Object.keys(await import(`../../src/${entry}/index.ts`)).sort());
});

it("has source maps that lead a stack trace to the line of the source", () => {
  const program = `const { World } = await import("${urlOf("2d")}"); new World().step(-1);`;
  const { output } = runNode("--enable-source-maps", "--input-type=module", "--eval", program);
  const [, line] = output.match(/at World\.step .*src[/\\]world[/\\]world\.ts:(\d+)/);
  expect(ts.sys.readFile("src/world/world.ts").split("\n")[line - 1]).toContain('"step: seconds"');
});

it("allocates nothing for a shell in flight", () => {
  const options = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };
  const scene = ts.transpile(ts.sys.readFile("bench/scenes/near-misses.ts"), options);
  const bytes = inOwnProcess(`import { getHeapStatistics } from "node:v8";
    ${scene.replace(/gunnery\/(\w+)/g, (_, entry) => urlOf(entry))}
    console.log(JSON.stringify(bytesPerShellStep(() => getHeapStatistics().used_heap_size)));`);
  expect(Math.max(...bytes)).toBeLessThan(0.5);
});
