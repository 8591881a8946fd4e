import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder outside the project, which lasts until the test ends. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "gunnery-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
