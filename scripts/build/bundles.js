import { join } from "node:path";
import { build } from "rolldown";
import { PACKAGE } from "../pages/project.js";

/**
 * Writes gunnery-2d.min.js and gunnery-3d.min.js, for pages with no bundler. Each is one ES module with no imports.
 * @param {string} folder It has the modules already.
 */
export async function writeBundles(folder) {
  for (const entry of ["2d", "3d"]) {
    await build({
      input: join(folder, `${entry}/index.js`),
      transform: { target: "es2022" },
      treeshake: { moduleSideEffects: false },
      output: {
        file: join(folder, `gunnery-${entry}.min.js`),
        minify: true,
        comments: false,
        postBanner: `/*! ${PACKAGE.name}/${entry} ${PACKAGE.version}, ${PACKAGE.license} licence */`,
      },
    });
  }
}
