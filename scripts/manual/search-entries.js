// Replaces TypeDoc's search, which finds whole pages only, puts names before prose, and throws on punctuation.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { Comment, IndexEvent, Slugger } from "typedoc";
import { inProject } from "../pages/project.js";

/** @import { Application, DeclarationReflection, DocumentReflection } from "typedoc" */
/** @import { Entry } from "./search.js" */

/** A listing of a whole file mentions everything and explains nothing. */
const LISTING = /<!-- (code|setup) .*?<!-- end -->/gs;

/** @param {Application} app */
export function replaceSearch(app) {
  /** @type {Entry[]} */
  let entries = [];

  app.renderer.on(IndexEvent.PREPARE_INDEX, (index) => {
    entries = index.searchResults.splice(0).flatMap((found) => {
      const url = String(app.renderer.router?.getFullUrl(found));
      if (found.isDocument()) return sectionsOf(found, url, new Slugger(app.options.getValue("sluggerConfiguration")));
      return entryOf(found, url);
    });
  });

  // TypeDoc's dialog and its arrow keys still work. Without its own search.js, it lists no results itself.
  app.renderer.postRenderAsyncJobs.push(async ({ outputDirectory }) => {
    const { output } = await build({
      input: inProject("scripts/manual/search-dialog.js"),
      output: { format: "iife", minify: true },
      write: false,
    });
    const script = `window.searchEntries = ${JSON.stringify(entries)};\n${output[0].code}`;
    writeFileSync(join(outputDirectory, "assets/search.js"), script);
  });
}

/**
 * @param {DocumentReflection} page
 * @param {string} url
 * @param {Slugger} slugger
 * @returns {Entry[]} One for each heading.
 */
function sectionsOf(page, url, slugger) {
  // The spaces keep the lines of a block of code from being taken for headings.
  const markdown = page.content.map(({ kind, text }) => (kind === "code" ? text.replaceAll("\n", " ") : text)).join("");
  const sections = markdown.replace(LISTING, "").split(/^#+ /m).slice(1);
  return sections.map((section, index) => {
    const [heading, ...lines] = section.split("\n");
    const body = lines.join("\n");
    // TypeDoc leaves code out of an anchor.
    const anchor = slugger.slug(heading.replace(/`.*?`/g, ""));
    return {
      kind: "section",
      url: index === 0 ? url : `${url}#${anchor}`,
      title: plainText(heading),
      parent: index === 0 ? "" : page.name,
      // What follows a table is a footnote to it.
      summary: firstSentence(body.split("\n|")[0].replace(/```.*?```|^!.*/gm, "")),
      text: plainText(body),
    };
  });
}

/**
 * @param {DeclarationReflection} member
 * @param {string} url
 * @returns {Entry}
 */
function entryOf(member, url) {
  const comments = [member, member.getSignature, ...(member.signatures ?? [])].map((part) => part?.comment?.summary);
  const text = plainText(comments.map((summary) => Comment.combineDisplayParts(summary)).join(" "));
  const parent = member.parent?.isProject() ? "" : String(member.parent?.getFullName());
  return { kind: "name", url, title: member.name, parent, summary: firstSentence(text), text };
}

/** @type {(markdown: string) => string} */
function plainText(markdown) {
  return markdown
    .replace(/\]\(.*?\)|<!--.*?-->|[`*[]/g, "")
    .replace(/[\s|]+|-{3,}/g, " ")
    .trim();
}

/** @type {(markdown: string) => string} */
const firstSentence = (markdown) => plainText(markdown).split(/(?<=\.) /)[0];
