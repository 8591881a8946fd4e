import { readFileSync } from "node:fs";

/** The TypeScript blocks of a Markdown file. */
export const codeBlocks = (file, language = "ts") =>
  [...readFileSync(file, "utf8").matchAll(/```(\w+)\n([\s\S]*?)```/g)]
    .filter(([, name]) => name === language)
    .map(([, , code]) => code);
