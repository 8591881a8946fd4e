import { readFileSync } from "node:fs";

/** The TypeScript blocks of a Markdown file. */
export const codeBlocks = (file) =>
  [...readFileSync(file, "utf8").matchAll(/```ts\n([\s\S]*?)```/g)].map(([, code]) => code);
