import ts from "typescript";
import { isOurs } from "../program.js";

/**
 * The name of every member of a type that an entry point's exports lead to. An `@internal` member of a public class
 * counts too, or its short name could clash with one in a game's subclass.
 * @param {ts.TypeChecker} checker
 * @param {ts.SourceFile[]} entries
 */
export function publicNames(checker, entries) {
  /** @type {Set<string>} */
  const names = new Set();
  /** @type {Set<ts.Symbol>} */
  const seen = new Set();

  /** @param {ts.Symbol | undefined} symbol */
  function follow(symbol) {
    if (!symbol || seen.has(symbol)) return;
    seen.add(symbol);
    if (symbol.flags & ts.SymbolFlags.Alias) follow(checker.getAliasedSymbol(symbol));
    else symbol.declarations?.filter(isOurs).forEach(visit);
  }

  /** @param {ts.Node} node */
  function visit(node) {
    const name = ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (node));
    const isMember = ts.isClassElement(node) || ts.isTypeElement(node) || ts.isObjectLiteralElement(node);
    if (isMember && name && ts.isPrivateIdentifier(name)) return;
    if (isMember && name) names.add(name.getText());
    if (ts.isClassStaticBlockDeclaration(node) || ts.isInternalDeclaration(node)) return;
    if (ts.isIdentifier(node)) follow(checker.getSymbolAtLocation(node));

    // Code matters only where a type is inferred from it.
    const { type, body, initializer } = /** @type {Partial<Record<string, ts.Node>>} */ (/** @type {object} */ (node));
    const isTyped = type || ts.isConstructorDeclaration(node) || ts.isSetAccessor(node);
    ts.forEachChild(node, (child) => {
      if (child !== name && !(isTyped && (child === body || child === initializer))) visit(child);
    });
  }

  for (const entry of entries) {
    checker.getExportsOfModule(/** @type {ts.Symbol} */ (checker.getSymbolAtLocation(entry))).forEach(follow);
  }
  return names;
}
