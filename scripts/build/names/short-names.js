import ts from "typescript";
import { isOurs } from "../program.js";
import { publicNames } from "./public.js";
import { surveyNames } from "./survey.js";

/** The letters that minified code has most of. Gzip gives these so few bits that two cost less than one rare letter. */
const LETTERS = "etnriaoscludfphmgvby";

/** @type {(rank: number) => string} */
const nameAt = (rank) =>
  LETTERS[rank % LETTERS.length] + (rank < LETTERS.length ? "" : nameAt(Math.floor(rank / LETTERS.length) - 1));

/**
 * A short name for each property that only the package's own code can see. A game's bundler cannot tell which those are.
 * Two properties share a name if no object can have both and no function uses both, which lets gzip find more repeats.
 * @param {ts.Program} program
 * @param {string[]} entries The paths of the entry points.
 * @returns {Map<string, string>}
 */
export function chooseShortNames(program, entries) {
  const checker = program.getTypeChecker();
  const { uses, fixed, optional, groups } = surveyNames(checker, program.getSourceFiles().filter(isOurs));
  const entryFiles = entries.map((entry) => /** @type {ts.SourceFile} */ (program.getSourceFile(entry)));
  const kept = new Set([...fixed, ...publicNames(checker, entryFiles)]);
  const internal = [...uses].filter(([name]) => !kept.has(name)).sort((a, b) => b[1] - a[1]);

  const neighbours = new Map(internal.map(([name]) => [name, new Set()]));
  for (const group of groups) {
    const names = [...new Set(group)].filter((name) => neighbours.has(name));
    for (const name of names) for (const other of names) neighbours.get(name)?.add(other);
  }

  /** @type {Map<string, string>} */
  const shortNames = new Map();
  for (const [name, others] of neighbours) {
    // An optional name is read from objects that lack it, and those may have any other name.
    const rivals = optional.has(name) ? shortNames.keys() : [...others, ...optional];
    const taken = new Set(Array.from(rivals, (other) => shortNames.get(other)));
    let rank = 0;
    while (taken.has(nameAt(rank)) || kept.has(nameAt(rank))) rank++;
    shortNames.set(name, nameAt(rank));
  }
  return shortNames;
}
