// The half-finished changes that docs/architecture.md says the compiler refuses.
import { resolve } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

/** The file that is edited, the text that a line is added after, that line, and the files that must then have an error. */
const CHANGES = {
  gunField: ["turrets/gun-state", "class GunState {", "gunField = 0;", "saving/turret-format"],
  bodyField: ["bodies/collider", "class Collider {", "bodyField = 0;", "saving/body-format"],
  shellField: ["shells/shell", "class ShellState {", "shellField = 0;", "saving/shell-format"],
  sceneField: ["bodies/scene", "class Scene {", "sceneField = 0;", "engine/state"],
  registryField: ["engine/registry", "class Registry {", "registryField = 0;", "engine/state"],
  shellOption: [
    "options/shell-options",
    "friendlyFire?: boolean | undefined;",
    "shellOption?: number;",
    "options/shell-options",
  ],
  turretOption: ["options/turret-options", "holdFire?: boolean | undefined;", "turretOption?: number;", "world/turret"],
  bodyOption: ["options/types", "cover?: boolean | undefined;", "bodyOption?: number;", "options/body-options"],
  newStatus: ["turrets/gun-state", '| "idle"', '| "newStatus"', "saving/turret-format"],
  newEvent: ["shells/events", '  type: "fire"', '| "newEvent"', "world/world", "adapter/listeners"],
};

const pathOf = (name) => resolve(`src/${name}.ts`).replaceAll("\\", "/");

it("refuses state that is not saved, and an option, a status or an event that is half added", () => {
  const { compilerOptions } = ts.readConfigFile("tsconfig.json", ts.sys.readFile).config;
  const { options } = ts.parseJsonConfigFileContent({ compilerOptions, files: [] }, ts.sys, resolve());
  const host = ts.createCompilerHost(options);
  host.readFile = (path) =>
    Object.values(CHANGES)
      .filter(([file]) => pathOf(file) === path)
      .reduce((text, [, after, line]) => text.replace(after, `${after} ${line}`), ts.sys.readFile(path));
  const program = ts.createProgram(
    [pathOf("2d/index"), pathOf("engine/state"), pathOf("adapter/listeners")],
    { ...options, types: [], noErrorTruncation: true },
    host,
  );

  for (const [name, [, , , ...files]] of Object.entries(CHANGES))
    for (const blamed of files) {
      const errors = program.getSemanticDiagnostics(program.getSourceFile(pathOf(blamed)));
      const lastLines = errors.map(({ messageText }) =>
        ts.flattenDiagnosticMessageText(messageText, "\n").split("\n").at(-1),
      );
      expect(lastLines.join("\n"), blamed).toContain(name);
    }
});
