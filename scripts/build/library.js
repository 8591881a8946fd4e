import { writeBundles } from "./bundles.js";
import { writeDeclarations } from "./declarations.js";
import { writeModules } from "./modules.js";

/**
 * Writes the modules, their declarations and the single-file bundles.
 * @param {string} folder
 */
export async function buildLibrary(folder) {
  writeDeclarations(folder);
  writeModules(folder);
  await writeBundles(folder);
}
