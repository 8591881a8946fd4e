import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const ENTRY = "\0entry";

/** Bytes that an entry point adds to a game, minified and gzipped: all of it, or only the export of this name. */
export async function bundleSize(entry: "2d" | "3d", name?: string): Promise<number> {
  const file = fileURLToPath(new URL(`../src/${entry}/index.ts`, import.meta.url));
  const source = `export ${name ? `{ ${name} }` : "*"} from ${JSON.stringify(file)};`;
  const result = await build({
    configFile: false,
    logLevel: "silent",
    plugins: [
      { name: "entry", resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? source : null) },
    ],
    build: { write: false, target: "es2022", rolldownOptions: { input: ENTRY, preserveEntrySignatures: "strict" } },
  });
  if (!("output" in result)) throw new Error("expected one bundle");
  return gzipSync(result.output[0].code, { level: 9 }).length;
}
