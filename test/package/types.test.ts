import { resolve } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

/** The type errors of each program, which is checked as a game's file would be. */
function errorsOf(programs) {
  const files = new Map(programs.map((text, index) => [resolve(`program-${index}.ts`).replaceAll("\\", "/"), text]));
  const { compilerOptions } = ts.readConfigFile("tsconfig.json", ts.sys.readFile).config;
  const { options } = ts.parseJsonConfigFileContent({ compilerOptions, files: [] }, ts.sys, resolve());
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...files.keys()], { ...options, types: [] }, host);
  return [...files.keys()].map((file) =>
    ts
      .getPreEmitDiagnostics(program, program.getSourceFile(file))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))
      .join("\n"),
  );
}

it.each([2, 3])("makes it a type error to give a %dD turret's whole shell to another shell", (dimensions) => {
  const start = `import { World } from "gunnery/${dimensions}d";
    const world = new World();
    const turret = world.addTurret({ shell: { speed: 100, damage: 2 } });
    const [position, velocity] = [turret.muzzle, turret.direction];`;
  const calls = (shell) => [
    `world.fire({ ...${shell}, position, velocity });`,
    `world.trace({ ...${shell}, position, velocity });`,
    `world.shells.set(1, { ...${shell}, position, velocity });`,
  ];
  const right = `const { speed, ...options } = turret.shell; ${calls("options").join("")}`;
  const [ofRight, ...ofWrong] = errorsOf([right, ...calls("turret.shell")].map((lines) => start + lines));
  expect(ofRight).toBe("");
  expect(ofWrong).toEqual(Array(3).fill(expect.stringContaining("property 'speed' are incompatible")));
});
