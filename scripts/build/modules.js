import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "rolldown/utils";
import { inProject } from "../pages/project.js";

/**
 * Writes one module for each file of src/, with the compiler that the tests and the bundles use. TypeScript's own output
 * for ES2022 can read a class in its static fields through a variable that is not yet set, which throws on import.
 * @param {string} folder
 */
export function writeModules(folder) {
  for (const file of readdirSync(inProject("src"), { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".ts") || file.endsWith(".d.ts")) continue;
    const source = inProject(`src/${file}`);
    const { code, errors } = transformSync(source, readFileSync(source, "utf8"), { target: "es2022" });
    if (errors.length > 0) throw errors[0];
    const path = join(folder, file.replace(/\.ts$/, ".js"));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
}
