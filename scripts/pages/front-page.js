import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { codeToHtml } from "shiki";
import { findPages, readText, TARBALL } from "./project.js";

/**
 * Fills each `{{name}}` of the front page from the README and the recipes, so that the page cannot fall behind them.
 * @returns {import("vite").Plugin}
 */
export function frontPage() {
  let root = "";
  return {
    name: "front-page",
    configResolved(config) {
      root = config.root;
    },
    transformIndexHtml: {
      // Before Vite looks for pictures to bundle.
      order: "pre",
      async handler(html, { path }) {
        if (path !== "/index.html") return html;
        const readme = readText("README.md");
        const sample = extract(readme, /```ts\r?\n(.*?)\s*```/s, "a TypeScript block in README.md");
        const claims = extract(readme, /^## What you get$(.*?)^## /ms, 'the section "What you get" in README.md');
        const recipes = recipeCards(root);
        /** @type {Record<string, string>} */
        const parts = {
          tarball: TARBALL,
          sample: await codeToHtml(sample, { lang: "ts", theme: "github-dark-default" }),
          claims: renderClaims(claims),
          recipes,
          recipesLink: recipes && '<a href="#recipes">Recipes</a>',
        };
        return html.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
      },
    },
  };
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @param {string} what
 * @returns {string} The pattern's first group.
 */
function extract(text, pattern, what) {
  const match = text.match(pattern);
  if (!match) throw new Error(`The front page needs ${what}.`);
  return match[1];
}

/**
 * Figures are marked, and links into docs/ lead to the manual.
 * @param {string} text
 * @returns {string}
 */
function renderClaims(text) {
  const markdown = new MarkdownIt();
  markdown.renderer.rules.text = (tokens, index) =>
    markdown.utils
      .escapeHtml(tokens[index].content)
      .replace(/(?<=^|\s)\d+([,.]\d+)*(\s(ms|kB|times))?(?![\w.,]?\w)/g, "<mark>$&</mark>");
  markdown.normalizeLink = (link) => link.replace(/^docs\/(.*)\.md/, "manual/$1.html");
  return markdown.render(text);
}

/**
 * A card for each page under recipes/, from its title, its description and its picture.jpg if it has one.
 * @param {string} root
 * @returns {string}
 */
export function recipeCards(root) {
  const cards = findPages(root)
    .filter((page) => page.startsWith("recipes/"))
    .map((page) => {
      const html = readFileSync(join(root, page, "index.html"), "utf8");
      const title = extract(html, /<title>([^<·]+)/, `a title in ${page}/index.html`);
      const about = extract(html, /name="description"\s+content="([^"]+)"/, `a description in ${page}/index.html`);
      const picture = existsSync(join(root, page, "picture.jpg")) ? `<img src="${page}/picture.jpg" alt="">` : "";
      return `<a href="${page}/">${picture}<h3>${title.trim()}</h3><p>${about}</p><span>Open</span></a>`;
    });
  if (cards.length === 0) return "";
  return `<section id="recipes"><h2>Recipes</h2><div class="cards">${cards.join("")}</div></section>`;
}
