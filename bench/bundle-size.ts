import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { inProject } from "../scripts/pages/project.js";

const ENTRY = "\0entry";

/**
 * Bytes that an entry point of the built package adds to a game that Vite builds with its default settings, gzipped.
 * @param name The one export that the game uses. Default: all.
 */
export async function bundleSize(entry: "2d" | "3d", name?: string, folder = inProject("dist")): Promise<number> {
  const source = `export ${name ? `{ ${name} }` : "*"} from ${JSON.stringify(join(folder, entry, "index.js"))};`;
  const result = await build({
    configFile: false,
    logLevel: "silent",
    plugins: [
      { name: "entry", resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? source : null) },
    ],
    build: { write: false, rolldownOptions: { input: ENTRY, preserveEntrySignatures: "strict" } },
  });
  if (!("output" in result)) throw new Error("expected one bundle");
  return gzipSync(result.output[0].code, { level: 9 }).length;
}
