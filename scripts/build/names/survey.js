import ts from "typescript";
import { forEachNode, isOurs } from "../program.js";
import { Flows } from "./flows.js";

/** The built-in objects whose functions list the fields of their arguments. */
const REFLECTIVE = /^(Object|Reflect|JSON)\.(?!is$|freeze$|getPrototypeOf$)\w+$/;
/** `Object.assign`, and the package's typed name for it. */
const ASSIGN = /^(Object\.)?assign$/;
/** JavaScript asks any object for these, with no type to say so. */
const IMPLICIT = ["toString", "toJSON", "valueOf", "then", "next", "return", "throw", "done", "value"];

/**
 * Finds how the code uses property names.
 * @param {ts.TypeChecker} checker
 * @param {readonly ts.SourceFile[]} files
 * @returns {{ uses: Map<string, number>, fixed: Set<string>, optional: Set<string>, groups: string[][] }} How often each name is
 * written, the names that must stay as they are, those that are optional somewhere, and the groups of names that must
 * stay apart.
 */
export function surveyNames(checker, files) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  const fixed = new Set(IMPLICIT);
  /** @type {Set<string>} */
  const optional = new Set();
  /** @type {Map<ts.Node, string[]>} */
  const namesByFunction = new Map();
  const flows = new Flows(checker);
  /** @param {ts.Node} node */
  const typeOf = (node) => checker.getTypeAtLocation(node);

  /** A pattern that has defaults is given a type of its own making. @param {ts.BindingPattern} pattern */
  const declaredTypeOf = (pattern) => typeOf((ts.isParameter(pattern.parent) && pattern.parent.type) || pattern);

  /**
   * @param {ts.Node | undefined} name
   * @param {(name: string) => ts.Symbol | undefined} findSymbol
   */
  function noteUse(name, findSymbol) {
    if (!name || !ts.isIdentifier(name)) return;
    uses.set(name.text, (uses.get(name.text) ?? 0) + 1);
    const symbol = findSymbol(name.text);
    const isOwnMember = symbol && symbol.flags & ts.SymbolFlags.ClassMember && symbol.declarations?.every(isOurs);
    if (!isOwnMember) fixed.add(name.text);
    else if (symbol.flags & ts.SymbolFlags.Optional) optional.add(name.text);
  }

  /** @param {ts.Node} node */
  function noteNames(node) {
    if (ts.isStringLiteralLike(node) && !ts.isLiteralTypeNode(node.parent)) fixed.add(node.text);
    else if (ts.isPropertyAccessExpression(node)) noteUse(node.name, () => checker.getSymbolAtLocation(node.name));
    else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
      noteUse(node.propertyName ?? node.name, (name) =>
        checker.getApparentType(declaredTypeOf(node.parent).getNonNullableType()).getProperty(name),
      );
    } else if (ts.isClassElement(node) || ts.isObjectLiteralElement(node)) {
      noteUse(node.name, () => node.name && checker.getSymbolAtLocation(node.name));
    }
  }

  /**
   * Within a function, V8 may give `a.name` and `b.name` one inline cache. If one is a number and the other a method,
   * the number is then boxed at every read. So the names that one function reads from variables are kept apart.
   * @param {ts.Node} node
   */
  function noteAccesses(node) {
    if (!ts.isPropertyAccessExpression(node) || !ts.isIdentifier(node.expression)) return;
    const holder = ts.findAncestor(node, ts.isFunctionLike);
    if (holder) namesByFunction.set(holder, [...(namesByFunction.get(holder) ?? []), node.name.text]);
  }

  /** @param {ts.Node} node */
  function noteObjects(node) {
    if (ts.isObjectLiteralExpression(node)) flows.meet([typeOf(node)]);
    if (!ts.isClassLike(node)) return;
    const statics = checker.getTypeOfSymbol(typeOf(node).symbol);
    const instance = checker.getDeclaredTypeOfSymbol(typeOf(node).symbol);
    for (const type of [statics, instance]) flows.meet([type]);
    for (const base of node.heritageClauses?.flatMap(({ types }) => [...types]) ?? [])
      flows.add(instance, typeOf(base));
  }

  /** @param {ts.Node} node */
  function noteFlows(node) {
    if (ts.isForInStatement(node)) flows.expose(typeOf(node.expression));
    else if (ts.isTypePredicateNode(node) && node.type) flows.receive(typeOf(node.type));
    else if (ts.isSpreadAssignment(node)) flows.copy(typeOf(node.expression), typeOf(node.parent));
    else if (ts.isBindingElement(node) && node.dotDotDotToken) flows.copy(typeOf(node.parent), typeOf(node));
    else if (ts.isElementAccessExpression(node)) noteComputedKey(node);
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) noteArguments(node);

    const wanted = ts.isExpression(node) && !isUntypedPlace(node) && checker.getContextualType(node);
    if (wanted) flows.add(typeOf(node), wanted);
  }

  /** @param {ts.ElementAccessExpression} access */
  function noteComputedKey({ expression, argumentExpression }) {
    const type = typeOf(argumentExpression);
    for (const key of type.isUnion() ? type.types : [type]) {
      if (key.isStringLiteral()) fixed.add(key.value);
      else if (!checker.isTypeAssignableTo(key, checker.getNumberType())) flows.expose(typeOf(expression));
    }
  }

  /**
   * An argument's contextual type has the type parameters filled in, but the function's body knows only its own.
   * @param {ts.CallExpression | ts.NewExpression} call
   */
  function noteArguments(call) {
    const declaration = checker.getResolvedSignature(call)?.declaration;
    const callee = call.expression.getText();
    call.arguments?.forEach((argument, index, [first]) => {
      const parameter = declaration?.parameters[index];
      if (ASSIGN.test(callee)) flows.copy(typeOf(argument), typeOf(first));
      else if (REFLECTIVE.test(callee)) flows.expose(typeOf(argument));
      else if (parameter && isOurs(parameter)) flows.add(typeOf(argument), typeOf(parameter));
    });
  }

  for (const file of files) {
    for (const note of [noteNames, noteAccesses, noteObjects, noteFlows]) forEachNode(file, note);
  }
  const kept = new Set([...fixed, ...flows.foreignNames, ...flows.exposedNames()]);
  return { uses, fixed: kept, optional, groups: [...flows.groups(), ...namesByFunction.values()] };
}

/**
 * Whether the value is only taken apart or copied. The checker then gives it a context of `any`, though no type is lost.
 * @param {ts.Node} node
 * @returns {boolean}
 */
function isUntypedPlace({ parent }) {
  if (ts.isVariableDeclaration(parent)) return !parent.type;
  if (ts.isCallExpression(parent)) return ASSIGN.test(parent.expression.getText());
  return (ts.isArrayLiteralExpression(parent) || ts.isConditionalExpression(parent)) && isUntypedPlace(parent);
}
