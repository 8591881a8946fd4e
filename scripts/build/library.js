import { writeBundles } from "./bundles.js";
import { writeDeclarations } from "./declarations.js";
import { writeModules } from "./modules.js";
import { readProgram } from "./program.js";

/**
 * Writes the modules, their declarations and the single-file bundles.
 * @param {string} folder
 */
export async function buildLibrary(folder) {
  const program = readProgram(folder);
  writeDeclarations(folder, program);
  writeModules(folder, program);
  await writeBundles(folder);
}
