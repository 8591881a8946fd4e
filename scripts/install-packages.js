// Lets `npm start`, `npm test` and `npm pack` work on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @type {{ devDependencies: Record<string, string> }} */
const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

if (Object.keys(devDependencies).some((name) => !existsSync(`node_modules/${name}/package.json`))) {
  // `npm pack --dry-run` passes its flag down, and scripts read the tarball's name from its standard output.
  execSync("npm ci --ignore-scripts --include=dev --no-dry-run", { stdio: ["inherit", process.stderr, "inherit"] });
}
