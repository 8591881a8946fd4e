// Lets `npm start` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @type {{ devDependencies: Record<string, string> }} */
const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

if (Object.keys(devDependencies).some((name) => !existsSync(`node_modules/${name}/package.json`))) {
  execSync("npm ci --ignore-scripts --include=dev", { stdio: "inherit" });
}
