import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { codeBlocks } from "../support/markdown.js";

const scratch = mkdtempSync(join(tmpdir(), "gunnery-"));
const tarball = join(scratch, "gunnery-0.1.0.tgz");
const repository = join(scratch, "repository");
const run = (command, cwd = ".") => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

beforeAll(() => {
  run(`npm pack --pack-destination "${scratch}"`);
  // A repository of the files as they are now, committed or not.
  for (const file of run("git ls-files --cached --others --exclude-standard").trim().split("\n")) {
    if (existsSync(file)) cpSync(file, join(repository, file));
  }
  run(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm copy",
    repository,
  );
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
