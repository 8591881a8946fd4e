import { posix } from "node:path";
import ts from "typescript";

/** The folders of arithmetic come first, and those that are full of words are together at the end. */
const FOLDERS =
  "math collision bodies forecast flight shells aiming visibility turrets input codecs options engine saving world".split(
    " ",
  );

/**
 * Lines that make a bundler lay out an entry point's modules folder by folder. Left alone, it mixes the folders, and gzip
 * then finds fewer repeats, because it looks back only 32 kB. The lines import no name, so tree-shaking works as before.
 * @param {string} entry
 * @param {Map<string, { code: string }>} modules By their paths in dist/.
 */
export function importsByFolder(entry, modules) {
  /** Each module comes after those that it imports. @type {Set<string>} */
  const loaded = new Set();
  /** @param {string} path */
  function load(path) {
    const module = modules.get(path);
    if (!module || loaded.has(path)) return;
    for (const { fileName } of ts.preProcessFile(module.code).importedFiles)
      load(posix.join(posix.dirname(path), fileName));
    loaded.add(path);
  }
  load(entry);
  loaded.delete(entry);

  /** Any other folder comes last. @param {string} path */
  const rank = (path) => FOLDERS.indexOf(posix.dirname(path)) + 1 || FOLDERS.length + 1;
  return [...loaded]
    .sort((a, b) => rank(a) - rank(b))
    .map((path) => `export {} from "./${posix.relative(posix.dirname(entry), path)}";\n`.replace("./../", "../"));
}
