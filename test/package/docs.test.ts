import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { codeBlocks } from "../support/markdown.js";
import { listingsOf, proseOf } from "./reader.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

/** The blocks of TypeScript that are written by hand. A listing is checked as the file that it comes from. */
function samplesOf(page) {
  const listed = listingsOf(page).map(({ code }) => code);
  return codeBlocks(page).filter((code) => !listed.includes(code));
}

it("has code in the README and the manual that type-checks", () => {
  const folder = "node_modules/.cache/doc-code";
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const files = PAGES.flatMap((page) =>
    samplesOf(page).map((code, index) => {
      const file = `${page.replace(/\W/g, "-")}-${index}.ts`;
      writeFileSync(join(folder, file), code);
      return file;
    }),
  );
  const [game, drones, components] = codeBlocks("docs/react-three-fiber.md", "tsx");
  expect(components).toBe(readFileSync("examples/fiber.tsx", "utf8"));
  writeFileSync(join(folder, "game.tsx"), game);
  writeFileSync(join(folder, "fiber.tsx"), components);
  writeFileSync(join(folder, "drones.tsx"), drones);
  files.push("game.tsx", "drones.tsx");
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ extends: "../../../tsconfig.json", include: [], files }),
  );
  expect(files.length).toBeGreaterThan(9);
  expect(execSync(`npx tsc -p ${folder} || echo failed`, { encoding: "utf8" })).toBe("");
});

it("has no broken link", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w ]/g, "")
      .trim()
      .replaceAll(" ", "-");
  const broken = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/(?:\]\(|src=")([^)"#]*)#?([^)"]*)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !proseOf(target).match(/^#.*/gm).map(slug).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it("opens the README with the example that is in examples/", () => {
  expect(codeBlocks("README.md")[0]).toBe(readFileSync("examples/first-shot.ts", "utf8"));
});

it("runs the example battle to its end", () => {
  const output = execSync("npm run --silent example", { encoding: "utf8" });
  expect(output).toMatch(/the gun fires from \(.*\n[\s\S]*tank \d hits the gun at \([\s\S]*destroys/);
});
