import { createServer } from "node:http";
import express from "express";
import { expect, onTestFinished, test } from "vitest";
import { writeBundles } from "../../scripts/build/bundles.js";
import { writeModules } from "../../scripts/build/modules.js";
import { emptyFolder } from "../games/folder.js";
import { serveSite } from "../games/site.js";
import { filesOf, saveFiles } from "../package/reader.js";

const site = serveSite();

test.each([
  ["2d", (page) => page],
  ["3d", (page) => page.replace("-2d.", "-3d.").replaceAll("circle", "sphere").replace("y: 0", "y: 0, z: 0")],
])("the manual's page with no bundler runs on one %s file", async (entry, adapt) => {
  const folder = emptyFolder();
  writeModules(folder);
  await writeBundles(folder);
  saveFiles(folder, { "index.html": adapt(filesOf("docs/install.md")["index.html"]) });
  const requests = [];
  const serve = express().use(express.static(folder));
  const server = createServer((request, response) => {
    requests.push(request.url);
    serve(request, response);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close());

  const { page } = await site.open(`http://127.0.0.1:${server.address().port}/`);
  expect(await page.textContent("body")).toBe("3 hits in 3 seconds");
  expect(requests).toEqual(["/", `/gunnery-${entry}.min.js`]);
  const names = await page.evaluate(`import("./gunnery-${entry}.min.js").then(Object.keys)`);
  expect(names).toEqual(Object.keys(await import(`../../src/${entry}/index.ts`)).sort());
});
