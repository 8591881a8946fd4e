import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { inProject } from "../pages/project.js";
import { compile } from "./compile.js";
import { importsByFolder } from "./module-order.js";
import { chooseShortNames } from "./names/short-names.js";
import { ENTRIES, isOurs, readProgram } from "./program.js";

/**
 * Writes one module and its source map for each file of src/.
 * @param {string} folder
 */
export function writeModules(folder, program = readProgram(folder)) {
  const shortNames = chooseShortNames(
    program,
    ENTRIES.map((entry) => inProject(`src/${entry}.ts`)),
  );
  const modules = new Map(
    program
      .getSourceFiles()
      .filter(isOurs)
      .map(({ fileName, text }) => {
        const name = relative(inProject("src"), fileName).replaceAll(sep, "/").replace(/\.ts$/, "");
        const source = posix.relative(posix.dirname(`dist/${name}`), `src/${name}.ts`);
        return [`${name}.js`, compile(source, text, shortNames)];
      }),
  );

  for (const [path, { code, map }] of modules) {
    const imports = ENTRIES.includes(path.replace(/\.js$/, "")) ? importsByFolder(path, modules) : [];
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${imports.join("")}${code}//# sourceMappingURL=${posix.basename(path)}.map\n`);
    // In a source map, each semicolon is a line.
    writeFileSync(`${file}.map`, JSON.stringify({ ...map, mappings: ";".repeat(imports.length) + map.mappings }));
  }
}
