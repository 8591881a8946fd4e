// Runs in the manual's pages, and fills TypeDoc's search dialog.
import { createSearch } from "./search.js";

/** @import { Entry } from "./search.js" */

/** @type {ReturnType<typeof createSearch> | undefined} */
let search;

/** @type {(part: string) => HTMLElement} */
const dialogPart = (part) => /** @type {HTMLElement} */ (document.getElementById(`tsd-search-${part}`));

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(entry: Entry, index: number) => HTMLElement} */
function resultRow({ kind, url, title, parent, summary }, index) {
  const text = element(
    "span",
    { className: "text" },
    element("span", { className: "parent" }, parent && parent + (kind === "name" ? "." : " › ")),
    element("b", {}, title),
    element("small", {}, summary),
  );
  const link = element("a", { href: `${document.documentElement.dataset.base}${url}`, tabIndex: -1 }, text);
  return element("li", { id: `search-result-${index}`, role: "option", ariaSelected: "false" }, link);
}

function showResults() {
  const query = /** @type {HTMLInputElement} */ (dialogPart("input")).value.trim();
  // The index is built at the first keystroke, so that it does not hold up the page.
  if (query) search ??= createSearch(Reflect.get(window, "searchEntries"));
  const found = search?.(query) ?? [];
  dialogPart("results").replaceChildren(...found.map(resultRow));
  dialogPart("status").textContent = query && found.length === 0 ? `Nothing was found for “${query}”.` : "";
}

function start() {
  dialogPart("input").addEventListener("input", showResults);
  // A result on this same page loads nothing, and would leave the dialog over it.
  dialogPart("results").addEventListener("click", () => dialogPart("input").closest("dialog")?.close());
  showResults();
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
