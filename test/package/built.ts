import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";

/**
 * Builds the package for one file of tests, apart from dist/, which may be stale. Returns its dist folder, from the
 * project's root. It is in node_modules so that it finds the game engines.
 */
export function builtWith(build) {
  mkdirSync("node_modules/.cache", { recursive: true });
  const root = mkdtempSync("node_modules/.cache/built-");
  copyFileSync("package.json", join(root, "package.json"));
  beforeAll(() => build(join(process.cwd(), root, "dist")));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return `${root}/dist`;
}
