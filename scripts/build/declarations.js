import { readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import ts from "typescript";
import { ENTRIES } from "./program.js";

/** These have been generic since TypeScript 5.7, which writes `Float64Array<ArrayBuffer>` wherever it infers one. */
const BINARY_ARRAY = /^((Big)?(Int|Uint|Float)\d+(Clamped)?Array|DataView|ArrayBufferView)$/;
/** Since TypeScript 5.6, the inferred types of `values()`, `keys()` and `entries()`. */
const BUILT_IN_ITERATOR = /^(Array|Map|Set|String)Iterator$/;

/**
 * Checks src/, and writes the declarations that the entry points need, in words that TypeScript 5.0 knows.
 * @param {string} outDir
 * @param {ts.Program} program
 */
export function writeDeclarations(outDir, program) {
  failOn(ts.getPreEmitDiagnostics(program));
  failOn(program.emit(undefined, undefined, undefined, false, { afterDeclarations: [useOlderTypes] }).diagnostics);
  removePrivateDeclarations(outDir);
}

/** @param {readonly ts.Diagnostic[]} diagnostics */
function failOn(diagnostics) {
  if (diagnostics.length === 0) return;
  throw new Error(`The library does not compile.\n${ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))}`);
}

/** @type {ts.TransformerFactory<ts.SourceFile | ts.Bundle>} */
function useOlderTypes(context) {
  /** @type {(node: ts.Node) => ts.Node} */
  const visit = (original) => {
    const node = ts.visitEachChild(original, visit, context);
    if (!ts.isTypeReferenceNode(node) || !ts.isIdentifier(node.typeName)) return node;
    const name = node.typeName.text;
    if (BINARY_ARRAY.test(name)) return ts.factory.createTypeReferenceNode(name);
    if (BUILT_IN_ITERATOR.test(name)) return ts.factory.createTypeReferenceNode("IterableIterator", node.typeArguments);
    return node;
  };
  return (file) => ts.visitEachChild(file, visit, context);
}

/**
 * Deletes each declaration file that no entry point leads to.
 * @param {string} outDir
 */
function removePrivateDeclarations(outDir) {
  const entries = ENTRIES.map((entry) => join(outDir, `${entry}.d.ts`));
  const program = ts.createProgram(entries, { noLib: true, types: [] });
  const needed = new Set(program.getSourceFiles().map(({ fileName }) => resolve(fileName)));
  for (const file of readdirSync(outDir, { recursive: true, encoding: "utf8" })) {
    if (file.endsWith(".d.ts") && !needed.has(resolve(outDir, file))) rmSync(join(outDir, file));
  }
}
