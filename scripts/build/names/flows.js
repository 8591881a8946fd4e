import ts from "typescript";
import { isOurs } from "../program.js";

const UNKNOWN = ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive;
const PROTOTYPE_MEMBER = ts.SymbolFlags.Method | ts.SymbolFlags.Accessor;

/**
 * Follows values from type to type, to find the objects whose field names can be seen as strings. Those are the ones
 * that reach `Object.keys`, `for…in` or a type such as `unknown`, however many functions they pass through first.
 */
export class Flows {
  #checker;
  /** For each type, the types of the values that are given where it is wanted. @type {Map<object, Set<ts.Type>>} */
  #sources = new Map();
  /** @type {Set<ts.Type>} */
  #exposed = new Set();
  /** @type {ts.Type[][]} */
  #meetings = [];
  /** @type {[source: ts.Type, target: ts.Type][]} */
  #copies = [];
  /** Names that code outside the package reads or supplies. @type {Set<string>} */
  foreignNames = new Set();

  /** @param {ts.TypeChecker} checker */
  constructor(checker) {
    this.#checker = checker;
  }

  /**
   * Notes that the fields of this type are listed.
   * @param {ts.Type} type
   */
  expose(type) {
    this.#exposed.add(type);
  }

  /**
   * Notes that an object which the package did not make is taken to have this type.
   * @param {ts.Type} type
   */
  receive(type) {
    const types = new Set(visibleTypesIn(type));
    for (const one of types) {
      const fields = fieldsOf(one);
      for (const { name } of fields) this.foreignNames.add(name);
      const inside = isClass(one) ? [] : fields.map((field) => this.#checker.getTypeOfSymbol(field));
      // The types that are written out inside it describe the same data.
      for (const part of [...inside, ...this.#itemsOf(one)].flatMap(visibleTypesIn)) {
        if (identityOf(part) === part) types.add(part);
      }
    }
  }

  /**
   * Notes that one object may be asked for the members of all these types.
   * @param {ts.Type[]} types
   */
  meet(types) {
    this.#meetings.push(types);
  }

  /**
   * Notes that all the fields of one object are copied to another, even those that its type does not show.
   * @param {ts.Type} source
   * @param {ts.Type} target
   */
  copy(source, target) {
    this.#copies.push([source, target]);
    this.add(source, target);
  }

  /**
   * Notes that a value of one type is used as another.
   * @param {ts.Type} source
   * @param {ts.Type} target
   */
  add(source, target) {
    for (const from of objectTypesIn(source)) {
      for (const to of objectTypesIn(target)) this.#addPair(from, to);
    }
  }

  /**
   * @param {ts.Type} source
   * @param {ts.Type} target
   */
  #addPair(source, target) {
    const checker = this.#checker;
    const sources = this.#sources.get(identityOf(target)) ?? new Set();
    if (source === target || sources.has(source)) return;
    this.#sources.set(identityOf(target), sources.add(source));
    if (target.flags & UNKNOWN || target.getStringIndexType()) this.expose(source);

    const [given, wanted] = [this.#itemsOf(source), this.#itemsOf(target)];
    const isAlike = source.symbol === target.symbol && given.length === wanted.length;
    const isList = given.length > 0 && (isAlike || wanted.length === 1);
    // Such as a cast that reaches a game engine's private field. A list is foreign only if its items are.
    if (isForeign(source) && !isList) this.receive(target);
    for (const [index, item] of wanted.length > 0 ? given.entries() : []) this.add(item, wanted[isAlike ? index : 0]);
    if (identityOf(source) === identityOf(target) || given.length > 0) return;

    const members = new Map(source.getApparentProperties().map((member) => [member.name, member]));
    this.meet([source, target]);
    for (const wantedMember of target.getProperties()) {
      const member = members.get(wantedMember.name);
      if (!member?.declarations?.some(isOurs)) continue;
      if (wantedMember.declarations?.every(isOurs) === false) this.foreignNames.add(member.name);
      if (!(member.flags & PROTOTYPE_MEMBER)) {
        this.add(checker.getTypeOfSymbol(member), checker.getTypeOfSymbol(wantedMember));
      }
    }
  }

  /**
   * What a list, a map or a set holds, or what a function returns.
   * @param {ts.Type} type
   * @returns {readonly ts.Type[]}
   */
  #itemsOf(type) {
    const results = type.getCallSignatures().map((signature) => signature.getReturnType());
    if (results.length > 0 || identityOf(type) !== type || !(type.flags & ts.TypeFlags.Object)) return results;
    const reference = /** @type {ts.TypeReference} */ (type);
    return reference.objectFlags & ts.ObjectFlags.Reference ? this.#checker.getTypeArguments(reference) : [];
  }

  /** Lists of names that may meet on one object. */
  groups() {
    const copied = this.#copies.map(([source, target]) => [
      target,
      ...this.#withSources([source], objectTypesIn, () => []),
    ]);
    return [...this.#meetings, ...copied].map((types) =>
      types.flatMap(objectTypesIn).flatMap((type) => type.getApparentProperties().map(({ name }) => name)),
    );
  }

  /** The names of the fields of every object that may be listed, and of the plain objects in those. */
  exposedNames() {
    const exposed = this.#withSources([...this.#exposed], visibleTypesIn, (type) => {
      if (isClass(type) || type.getCallSignatures().length > 0) return [];
      return [...this.#itemsOf(type), ...fieldsOf(type).map((field) => this.#checker.getTypeOfSymbol(field))];
    });
    return exposed.flatMap(fieldsOf).map(({ name }) => name);
  }

  /**
   * These types, and every type whose values may be behind them.
   * @param {ts.Type[]} types
   * @param {(type: ts.Type) => ts.Type[]} split Gives the members of a union that count.
   * @param {(type: ts.Type) => ts.Type[]} partsOf More types to take in with each one.
   */
  #withSources(types, split, partsOf) {
    const found = new Set(types.flatMap(split));
    for (const type of found) {
      const more = [...partsOf(type), ...(this.#sources.get(identityOf(type)) ?? [])];
      for (const other of more.flatMap(split)) found.add(other);
    }
    return [...found];
  }
}

/** @param {ts.Type} type */
const isForeign = (type) =>
  (type.flags & UNKNOWN) !== 0 ||
  type.getStringIndexType() !== undefined ||
  type.getProperties().some((member) => member.declarations?.every(isOurs) === false);

/** @param {ts.Type} type */
const isClass = (type) => ((type.getConstraint() ?? type).symbol?.flags & ts.SymbolFlags.Class) !== 0;

/**
 * What `Object.keys` would list, of the members that the package declares.
 * @param {ts.Type} type
 */
function fieldsOf(type) {
  /** @param {ts.Declaration} declaration */
  const isField = (declaration) => !ts.isClassLike(declaration.parent) || ts.isPropertyDeclaration(declaration);
  return type.getApparentProperties().filter(({ declarations }) => declarations?.filter(isOurs).some(isField));
}

/**
 * @param {ts.Type} type
 * @returns {ts.Type[]}
 */
function objectTypesIn(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(objectTypesIn);
  return type.flags & (UNKNOWN | ts.TypeFlags.Object | ts.TypeFlags.InstantiableNonPrimitive) ? [type] : [];
}

/**
 * The same, less the types that are tagged `@opaque`.
 * @param {ts.Type} type
 */
const visibleTypesIn = (type) =>
  objectTypesIn(type).filter(({ symbol }) => !symbol?.getJsDocTags().some(({ name }) => name === "opaque"));

/**
 * Our own generic class or interface is one thing, whatever its type arguments are.
 * @param {ts.Type} type
 */
function identityOf(type) {
  const { symbol } = type;
  const isNamed = symbol && symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
  return isNamed && symbol.declarations?.some(isOurs) ? symbol : type;
}
