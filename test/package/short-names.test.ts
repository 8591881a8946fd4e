import { writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { compile } from "../../scripts/build/compile.js";
import { chooseShortNames } from "../../scripts/build/names/short-names.js";
import { emptyFolder } from "../games/folder.js";

/** Code that someone might add to src/. Each piece is the body of a function. */
const PIECES = {
  "a table that is read by a computed key": `
    const table = { north: 1, south: 2 };
    return table[["nor", "th"].join("") as keyof typeof table];`,
  "a table whose keys a generic function lists": `
    const list = <Table extends object>(table: Table) => Object.keys(table);
    const pass = <Value extends object>(value: Value) => list(value);
    return pass({ east: 1, west: 2 });`,
  "fields that a narrower type hides from for…in": `
    interface Seen { seen: number }
    class Whole { seen = 1; unseen = 2; }
    const list = (object: Seen) => { const keys = []; for (const key in object) keys.push(key); return keys; };
    return list(new Whole());`,
  "JSON that is nested in lists": `
    const rows = [{ inner: { deepest: 1 } }];
    const saved = { rows };
    return JSON.stringify(saved);`,
  "JSON that is read through a cast": `
    const { stored } = JSON.parse('{ "stored": 5 }') as { stored: number };
    return stored;`,
  "nested JSON that is given a named type": `
    type Stored = { levels: { deeper: number }[] };
    return (JSON.parse('{ "levels": [{ "deeper": 5 }] }') as Stored).levels[0].deeper;`,
  "a result that goes out as unknown": `
    const make = () => ({ outgoing: 1 });
    const wrap = (get: () => unknown) => get();
    return wrap(make);`,
  "a private field of a host's object": `
    return (new RegExp("a", "g") as unknown as { lastIndex: number }).lastIndex;`,
  "a host's object that a predicate narrows": `
    const hasSize = (value: object): value is { byteLength: number } => value instanceof ArrayBuffer;
    const buffer: object = new ArrayBuffer(4);
    return hasSize(buffer) && buffer.byteLength;`,
  "options for a host's function": `
    const options = { minimumFractionDigits: 3 };
    return (1).toLocaleString("en", options);`,
  "a method that is looked for by name": `
    class Duck { quack() { return 1; } }
    return "quack" in new Duck();`,
  "fields that a spread copies though its type hides them": `
    interface Narrow { shown: number }
    class Wide { hidden = 1; shown = 2; }
    const narrow: Narrow = new Wide();
    const merged = { first: 3, second: 4, ...narrow };
    return [merged.first, merged.first, merged.second, merged.shown, new Wide().hidden];`,
  "an optional field of an object that lacks it": `
    interface Maybe { always: number; perhaps?: number }
    class Other { always = 1; extra = 2; more = 3; }
    const middle: { always: number } = new Other();
    const maybe: Maybe = middle;
    return maybe.perhaps ?? "none";`,
  "a table that is read by any string": `
    const table = { up: 1, down: 2 };
    const read = (key: string) => (table as Record<string, number>)[key];
    return read(["do", "wn"].join(""));`,
  "the items of a host's list, read through a cast": `
    const matches = [..."ab".matchAll(/b/g)] as { input: string }[];
    return matches[0].input;`,
  "the values of a host's map, read as pairs": `
    const pairs: Iterable<[string, { inside: number }]> = new Map([["a", JSON.parse('{ "inside": 5 }')]]);
    return [...pairs][0][1].inside;`,
  "an optional parameter that has a default": `
    interface Traits { rare?: number }
    const read = ({ rare = 7 }: Traits = {}) => rare;
    class Busy { first = 1; second = 2; }
    const narrow: {} = new Busy();
    return [read(), read({ rare: 1 }), read(narrow)];`,
  "an opaque class that a table of its fields reads": `
    /** @opaque */
    class Inner { stored = 1; cached = 2; }
    const list = (object: object) => Object.keys({ stored: 0 }).map((key) => Reflect.get(object, key));
    return [list(new Inner()), new Inner().cached];`,
  "members of a class and of its base": `
    class Base { lower = 1; bump() { return this.lower + 1; } }
    class Derived extends Base { upper = 10; total() { return this.upper + this.bump(); } }
    return new Derived().total();`,
};

function shortNamesOf(text) {
  const file = join(emptyFolder(), "piece.ts");
  writeFileSync(file, text);
  const options = { strict: true, target: ts.ScriptTarget.ES2022, lib: ["lib.es2022.d.ts"], types: [] };
  const program = ts.createProgram([file], options);
  expect(program.getSemanticDiagnostics(program.getSourceFile(file))).toEqual([]);
  return chooseShortNames(program, [file]);
}

function run(text, shortNames) {
  const { code } = compile("piece.ts", text, shortNames);
  return new Function(`${code.replace("export ", "")}; return run();`)();
}

it.each(Object.entries(PIECES))("keeps %s working", (_, body) => {
  const text = `export function run(): unknown { const spare = { internal: 1 }; spare.internal++; ${body} }`;
  const shortNames = shortNamesOf(text);
  expect(shortNames.has("internal")).toBe(true);
  expect(run(text, shortNames)).toEqual(run(text, new Map()));
});

it("keeps the names that exports lead to, and stops at internal members", () => {
  const shortNames = shortNamesOf(`
    class Engine { piston = 1; }
    interface Result { outcome: number }
    const inferred = () => ({ guessed: 1 });
    export class Handle {
      /** @internal */
      engine = new Engine();
      act(): Result { return { outcome: this.engine.piston }; }
      guess() { return inferred(); }
    }`);
  expect([...shortNames.keys()]).toEqual(["piston"]);
});

it("shortens the fields of an opaque class, though they are listed", () => {
  const text = (tag) =>
    `/** ${tag} */ class Inner { cached = 2; } export const count = (): number => Object.keys(new Inner()).length;`;
  expect([...shortNamesOf(text("@opaque")).keys()]).toEqual(["cached"]);
  expect(shortNamesOf(text("")).size).toBe(0);
});

it("gives each of a thousand fields of one class a name of its own", () => {
  const fields = Array.from({ length: 1000 }, (_, index) => `field${index} = 0;`).join(" ");
  const shortNames = shortNamesOf(`class Wide { ${fields} } export const read = (): number => new Wide().field0;`);
  expect(new Set(shortNames.values()).size).toBe(1000);
});

it("lets two classes share a name, unless one function uses both properties", () => {
  const namesWith = (body) =>
    new Set(
      shortNamesOf(`class Ball { clock = 0.5; } class Path { locate(): void {} }
        export function run(): void { const [ball, path] = [new Ball(), new Path()]; ${body} }`).values(),
    );
  expect(namesWith("ball.clock++; (() => path.locate())();").size).toBe(1);
  expect(namesWith("ball.clock++; path.locate();").size).toBe(2);
});
