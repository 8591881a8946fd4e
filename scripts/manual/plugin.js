// A TypeDoc plugin that sets the pages of docs/ beside the reference, under one search.
import { relative, sep } from "node:path";
import { Application, Converter, JSX, KindRouter, ParameterType } from "typedoc";
import { findDocs, inProject, readText } from "../pages/project.js";
import { replaceSearch } from "./search-entries.js";
import { labelTables } from "./tables.js";

/** @param {Application} app */
export function load(app) {
  app.options.addDeclaration({
    name: "frontPage",
    help: "The way from the manual to the site's front page, if it is part of the site.",
    type: ParameterType.String,
  });
  app.on(Application.EVENT_BOOTSTRAP_END, () => {
    app.options.setValue("projectDocuments", listPages());
    app.options.setValue("router", "manual");
    app.options.setValue("markdownItLoader", labelTables);
  });
  app.renderer.defineRouter("manual", ManualRouter);
  replaceSearch(app);

  app.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, page) => {
    page.name = page.content[0]?.text.match(/^# (.+)/)?.[1] ?? page.name;
  });

  // Web servers take a linked .ts file for a video.
  /** @type {(name: string) => string} */
  const asText = (name) => name.replace(/\.tsx?$/, "$&.txt");
  const nameOf = app.files.getName.bind(app.files);
  const namesOf = app.files.getNameToAbsoluteMap.bind(app.files);
  app.files.getName = (id) => {
    const name = nameOf(id);
    return name && asText(name);
  };
  app.files.getNameToAbsoluteMap = () => new Map([...namesOf()].map(([name, path]) => [asText(name), path]));

  app.renderer.hooks.on("sidebar.begin", (context) => {
    const path = String(app.options.getValue("frontPage"));
    if (!path) return JSX.createElement(JSX.Fragment, null);
    return JSX.createElement("a", { class: "front-page", href: context.relativeURL(path) }, "← Games and demos");
  });

  app.renderer.hooks.on("content.begin", (context) => {
    const path = String(app.options.getValue("frontPage"));
    const recipe = context.page.url.match(/^recipe-(.+)\.html$/)?.[1];
    if (!path || !recipe) return JSX.createElement(JSX.Fragment, null);
    const href = context.relativeURL(`${path}recipes/${recipe}/`);
    return JSX.createElement("a", { class: "front-page", href }, "Play this recipe →");
  });
}

/** @returns {string[]} Every page of docs/, in the order of the README's table, and then any that it leaves out. */
function listPages() {
  const listed = [...readText("README.md").matchAll(/^\|\s*\[.*?\]\((docs\/.*?\.md)\)/gm)].map(([, path]) => path);
  return [...new Set([...listed, ...findDocs()])];
}

/** Keeps docs/turrets.md at turrets.html, whatever its title. */
class ManualRouter extends KindRouter {
  /**
   * @override
   * @param {import("typedoc").Reflection} reflection
   * @returns {string}
   */
  getIdealBaseName(reflection) {
    const file = reflection.isDocument() && reflection.project.files.getReflectionPath(reflection);
    if (!file) return super.getIdealBaseName(reflection);
    return relative(inProject("docs"), file).replaceAll(sep, "/").replace(/\.md$/, "");
  }
}
