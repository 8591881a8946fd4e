// Writes the package to dist/.
import { rmSync } from "node:fs";
import { buildLibrary } from "./build/library.js";
import { inProject } from "./pages/project.js";

rmSync(inProject("dist"), { recursive: true, force: true });
await buildLibrary(inProject("dist"));
