import { expect, test } from "vitest";
import { findPages } from "../../scripts/pages/project.js";
import { expectPicture, SMALL } from "../games/picture.js";
import { serveSite } from "../games/site.js";

const site = serveSite();
const folders = findPages("games").filter((folder) => folder !== ".");

test("the front page links to every other page", async () => {
  const { page } = await site.open("", SMALL);
  const links = await page.$$eval("a", (anchors) => anchors.map((anchor) => anchor.getAttribute("href")));
  expect(links).toEqual(expect.arrayContaining(folders.map((folder) => `${folder}/`)));
});

test.each(folders)("%s starts, and draws with no error", async (folder) => {
  const { page } = await site.open(`${folder}/`, SMALL);
  await expectPicture(page);
});
