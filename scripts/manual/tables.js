/** A cell with more characters than this is a sentence, and not a name or a figure. */
const LONGEST_TERM = 40;

/**
 * A markdown-it plugin. It marks each table that holds sentences, and gives every cell its column's heading, so that
 * manual.css can stack the cells on a narrow screen.
 * @param {import("markdown-it").MarkdownIt} markdown
 */
export function labelTables(markdown) {
  markdown.core.ruler.push("label-tables", ({ tokens }) => {
    let table = tokens[0];
    /** @type {string[]} */
    let headings = [];
    let column = 0;
    for (const [index, token] of tokens.entries()) {
      const cellText = () => (tokens[index + 1].children ?? []).map(({ content }) => content).join("");
      if (token.type === "table_open") [table, headings] = [token, []];
      if (token.type === "th_open") headings.push(cellText());
      if (token.type === "tr_open") column = 0;
      if (token.type === "td_open") {
        token.attrSet("data-heading", headings[column++]);
        if (cellText().length > LONGEST_TERM) table.attrSet("class", "sentences");
      }
    }
  });
}
