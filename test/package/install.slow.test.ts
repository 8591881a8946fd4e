import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { PACKAGE, TARBALL } from "../../scripts/pages/project.js";
import { codeBlocks } from "../support/markdown.js";

const scratch = mkdtempSync(join(tmpdir(), "gunnery-"));
const tarball = join(scratch, TARBALL);
const repository = join(scratch, "repository");
const run = (command, cwd = ".") => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

const ENTRIES = Object.keys(PACKAGE.exports).flatMap((path) =>
  path.endsWith(".json") ? [] : `gunnery${path.slice(1)}`,
);
const importsOf = (names) => names.map((name) => `import "${name}";`).join("\n");

/** Gives a game the engines that this project has installed. */
function linkEngines(game) {
  for (const name of [...Object.keys(PACKAGE.peerDependencies), "@types/three"]) {
    mkdirSync(dirname(join(game, "node_modules", name)), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(game, "node_modules", name), "junction");
  }
}

beforeAll(() => {
  // A repository of the files as they are now, committed or not.
  for (const file of run("git ls-files --cached --others --exclude-standard").trim().split("\n")) {
    if (existsSync(file)) cpSync(file, join(repository, file));
  }
  run(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm copy",
    repository,
  );
  // In a fresh clone, as the README says.
  run(`git clone -q "${repository}" clone`, scratch);
  const printed = run(`npm pack --silent --prefer-offline --pack-destination "${scratch}"`, join(scratch, "clone"));
  expect(printed.trim()).toBe(TARBALL);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

it.each([
  ["tarball", tarball],
  ["git URL", `git+${pathToFileURL(repository)}`],
])("installs from a %s, alone, and runs the README's example", (kind, source) => {
  const game = join(scratch, kind);
  mkdirSync(game);
  writeFileSync(join(game, "package.json"), '{ "type": "module" }');
  run(`npm install --prefer-offline "${source}"`, game);
  const contents = (folder) => readdirSync(join(game, folder)).filter((name) => !name.startsWith("."));
  expect(contents("node_modules")).toEqual(["gunnery"]);
  expect(contents("node_modules/gunnery").sort()).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "docs",
    "package.json",
  ]);

  writeFileSync(
    join(game, "main.js"),
    `${codeBlocks("README.md")[0]}\nawait import("gunnery");\nawait import("gunnery/3d");`,
  );
  expect(run("node main.js", game).match(/Hit on its corner/g)).toHaveLength(2);

  // The types hold with nothing else installed, and with their own files checked too.
  writeFileSync(
    join(game, "main.ts"),
    `${codeBlocks("docs/getting-started.md")[0]}\ndeclare const console: { log(...items: unknown[]): void };\nexport * as solid from "gunnery/3d";`,
  );
  const tsc = join(process.cwd(), "node_modules/typescript/bin/tsc");
  expect(run(`node "${tsc}" --strict --noEmit --module nodenext --lib es2022 main.ts || echo failed`, game)).toBe("");
});

it("has declarations that TypeScript 5.0 accepts without skipLibCheck", () => {
  const game = join(scratch, "old compiler");
  mkdirSync(game);
  writeFileSync(join(game, "package.json"), '{ "type": "module" }');
  run(`npm install --prefer-offline "${tarball}" typescript@5.0`, game);
  expect(run("npx tsc --version", game)).toMatch(/^Version 5\.0\./);
  const check = (flags) => run(`npx tsc --strict --noEmit --target es2022 ${flags} main.ts || echo failed`, game);

  writeFileSync(join(game, "main.ts"), `${codeBlocks("README.md")[0]}\nexport * as solid from "gunnery/3d";`);
  expect(check("--module nodenext")).toBe("");
  expect(check("--module esnext --moduleResolution bundler")).toBe("");

  // The engines' own types may need a newer compiler, so only faults in gunnery's files count.
  writeFileSync(join(game, "main.ts"), importsOf(ENTRIES));
  linkEngines(game);
  const ts = createRequire(join(game, "main.ts"))("typescript");
  const { options } = ts.parseCommandLine(
    "--strict --target es2022 --module esnext --moduleResolution bundler".split(" "),
  );
  const program = ts.createProgram([join(game, "main.ts")], { ...options, types: [] });
  const ours = program.getSourceFiles().filter(({ fileName }) => fileName.includes("/node_modules/gunnery/dist/"));
  expect(ours.length).toBeGreaterThan(ENTRIES.length);
  const faults = ours.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  expect(ts.formatDiagnostics(faults, ts.createCompilerHost({}))).toBe("");
});

it("has adapters that load as they are built", () => {
  const game = join(scratch, "adapters");
  mkdirSync(game);
  writeFileSync(join(game, "package.json"), '{ "type": "module" }');
  run(`npm install --prefer-offline "${tarball}"`, game);
  linkEngines(game);
  // Phaser itself loads only in a browser, where a copied recipe tries its adapter. PixiJS wants a navigator.
  writeFileSync(join(game, "navigator.js"), 'globalThis.navigator ??= { userAgent: "" };');
  const names = ["./navigator.js", ...ENTRIES.filter((name) => name !== "gunnery/phaser")];
  writeFileSync(join(game, "main.js"), `${importsOf(names)}\nconsole.log("loaded");`);
  expect(run("node main.js", game)).toBe("loaded\n");
});

it("installs beside any version of an engine", () => {
  const game = join(scratch, "old engines");
  const versions = { phaser: "3.55.2", three: "0.99.0-dev", "pixi.js": "6.5.0" };
  for (const [name, version] of Object.entries(versions)) {
    mkdirSync(join(game, name), { recursive: true });
    writeFileSync(join(game, name, "package.json"), JSON.stringify({ name, version }));
  }
  const dependencies = Object.fromEntries(Object.keys(versions).map((name) => [name, `file:./${name}`]));
  writeFileSync(join(game, "package.json"), JSON.stringify({ dependencies }));
  run(`npm install --prefer-offline "${tarball}"`, game);
  expect(existsSync(join(game, "node_modules/gunnery"))).toBe(true);
});

it.each([
  ["three", 'import { Scene } from "three"; const scene = new Scene();'],
  ["babylon", 'import { NullEngine, Scene } from "@babylonjs/core"; const scene = new Scene(new NullEngine());'],
])("has a built gunnery/%s that runs in plain Node", (adapter, makeScene) => {
  const file = `node_modules/.cache/built-${adapter}.mjs`;
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync(
    file,
    `import { createGunnery } from "../../dist/${adapter}/index.js"; ${makeScene}
    const gunnery = createGunnery(scene);
    gunnery.update(0.125);
    console.log("Stepped", gunnery.world.time);`,
  );
  expect(run(`node ${file}`)).toContain("Stepped 0.125");
});

it("has a Phaser adapter that type-checks against Phaser 3 too", () => {
  const config = "node_modules/.cache/phaser3.json";
  const compilerOptions = { paths: { phaser: ["../phaser3/types/phaser.d.ts"] } };
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync(
    config,
    JSON.stringify({ extends: "../../tsconfig.json", compilerOptions, include: ["../../src/phaser"] }),
  );
  expect(run(`npx tsc -p ${config} || echo failed`)).toBe("");
});

it("passes publint and are-the-types-wrong", () => {
  expect(run(`npx publint run --strict "${tarball}"`)).toContain("All good");
  expect(() => run(`npx attw --profile esm-only "${tarball}"`)).not.toThrow();
});
