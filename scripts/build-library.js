// Writes the package to dist/.
import { rmSync } from "node:fs";
import { writeBundles } from "./build/bundles.js";
import { compile } from "./build/compile.js";
import { inProject } from "./pages/project.js";

const folder = inProject("dist");

rmSync(folder, { recursive: true, force: true });
compile(folder);
await writeBundles(folder);
