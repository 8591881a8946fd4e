import type { JSHandle, Page } from "playwright-core";

/** All that these modules export, in one object. They are beside the page, and are the very ones that it runs. */
export function exportsOf(page: Page, names: string[]): Promise<JSHandle> {
  // As text, because the test runner would rewrite `import` in a function.
  const imports = names.map((name) => `import("./${name}.ts")`);
  return page.evaluateHandle(`Promise.all([${imports}]).then((modules) => Object.assign({}, ...modules))`);
}
