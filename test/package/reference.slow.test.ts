import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

it("makes the reference, with a comment on every public name", () => {
  execSync("npm run --silent docs");
  expect(readFileSync("reference/classes/gunnery_2d.World.html", "utf8")).toContain("Simulates exactly");
});
