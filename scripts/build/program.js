import ts from "typescript";
import { inProject, PACKAGE } from "../pages/project.js";

/** The entry points, as paths in dist/ without their extension, such as "2d/index". */
export const ENTRIES = Object.values(PACKAGE.exports).flatMap((entry) =>
  typeof entry === "string" ? [] : entry.types.replace(/^\.\/dist\/|\.d\.ts$/g, ""),
);

/**
 * src/, as the type checker sees it.
 * @param {string} outDir Where its declarations would go.
 */
export function readProgram(outDir) {
  const { config } = ts.readConfigFile(inProject("tsconfig.build.json"), ts.sys.readFile);
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, inProject("."), { outDir });
  return ts.createProgram({ rootNames: fileNames, options, configFileParsingDiagnostics: errors });
}

/**
 * Whether it is written in this package, and not in the types of JavaScript or of a game engine.
 * @param {ts.Node} node
 */
export const isOurs = (node) => !node.getSourceFile().isDeclarationFile;

/**
 * @param {ts.Node} node
 * @param {(node: ts.Node) => void} visit
 */
export function forEachNode(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => forEachNode(child, visit));
}
