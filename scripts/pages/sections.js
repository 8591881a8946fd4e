// Has the manual's search find a section of a page, where TypeDoc would find only the page.
import { DocumentReflection, IndexEvent, Slugger } from "typedoc";

/** What the search lists for one heading. It is no page of its own. */
export class Section extends DocumentReflection {
  anchor = "";
}

/** @param {import("typedoc").Application} app */
export function indexSections(app) {
  app.renderer.on(IndexEvent.PREPARE_INDEX, (index) => {
    for (const [row, page] of [...index.searchResults].entries()) {
      if (!page.isDocument()) continue;
      // The spaces keep the lines of a block of code from being taken for headings.
      const text = page.content.map(({ kind, text }) => (kind === "code" ? text.replaceAll("\n", " ") : text)).join("");
      const [, , document, ...rest] = text.split(/^#+ (.+)$/m);
      index.searchFields[row].document = document;
      const slugger = new Slugger(app.options.getValue("sluggerConfiguration"));
      slugger.slug(page.name);
      for (let at = 0; at < rest.length; at += 2) {
        const heading = rest[at];
        const section = new Section(heading.replaceAll("`", ""), page, [{ kind: "text", text: rest[at + 1] }], {});
        // TypeDoc leaves code out of an anchor.
        section.anchor = slugger.slug(heading.replace(/`.*?`/g, ""));
        index.searchResults.push(section);
      }
    }
  });
}
