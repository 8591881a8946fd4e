import { minifySync, transformSync } from "rolldown/utils";

/**
 * Compiles one file, with the compiler that the tests use. TypeScript's own output for ES2022 can read a class in its
 * static fields through a variable that is not yet set, which throws on import.
 *
 * Functions, classes and variables keep their names, for stack traces. A game's bundler shortens those.
 * @param {string} fileName As the source map should name it.
 * @param {string} text
 * @param {Map<string, string>} shortNames For properties.
 */
export function compile(fileName, text, shortNames) {
  const plain = transformSync(fileName, text, {
    target: "es2022",
    sourcemap: true,
    tsconfig: false,
    typescript: { onlyRemoveTypeImports: true },
  });
  if (plain.errors.length > 0) throw plain.errors[0];
  // Only this file's names, because the pattern is compiled again for each file.
  const words = new Set(text.match(/\w+/g));
  const cache = Object.fromEntries([...shortNames].filter(([name]) => words.has(name)));
  const { code, map, errors } = minifySync("module.js", plain.code, {
    module: true,
    compress: { target: "es2022" },
    mangle: false,
    mangleProps: { include: new RegExp(`^(${Object.keys(cache).join("|")})$`), cache },
    codegen: { removeWhitespace: false, comments: { annotation: true } },
    sourcemap: true,
    inputMap: plain.map,
  });
  if (!map || errors.length > 0) throw new Error(`${fileName} cannot be minified: ${errors[0]?.message}`);
  return { code, map };
}
