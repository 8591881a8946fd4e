import MiniSearch from "minisearch";

/**
 * @typedef {object} Entry A section of the manual, or a name in the reference.
 * @property {"section" | "name"} kind
 * @property {string} url From the manual's root.
 * @property {string} title
 * @property {string} parent The page, or the class, that it is in.
 * @property {string} summary Its first sentence.
 * @property {string} text
 */

const MOST_OF_A_KIND = 6;
const FILLER = new Set("a an and are can do does for how i in is it my of on the to what why with".split(" "));
/** Such as `addTurret` or `world.step`. */
const CODE_NAME = /^\S*([a-z][A-Z]|\w\.\w)\S*$/;

/**
 * @param {Entry[]} entries
 * @returns {(query: string) => Entry[]} The best sections and then the best names, or the reverse for a name in code.
 */
export function createSearch(entries) {
  const index = new MiniSearch({
    fields: ["title", "parent", "summary", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm(word) {
      const term = word.toLowerCase();
      return FILLER.has(term) ? null : term.replace(/(?<=\w\w[^s])s$/, "");
    },
    // What a section is about is in its heading and its first sentence.
    searchOptions: { boost: { title: 4, summary: 3 }, prefix: true, fuzzy: (term) => (term.length > 6 ? 1 : 0) },
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));

  return (query) => {
    const isCode = CODE_NAME.test(query.trim());
    const member = query.trim().split(".").at(-1);
    /** @type {(id: number) => number} */
    const boostDocument = (id) => (entries[id].title === member ? 3 : 1);
    const found = index
      .search(query, { boostDocument, combineWith: isCode ? "AND" : "OR" })
      .map(({ id }) => entries[id]);
    const kinds = isCode ? ["name", "section"] : ["section", "name"];
    return kinds.flatMap((kind) => found.filter((entry) => entry.kind === kind).slice(0, MOST_OF_A_KIND));
  };
}
