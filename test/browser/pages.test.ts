import { expect, test } from "vitest";
import { findPages } from "../../scripts/pages/project.js";
import { nextPaint } from "../games/fingers.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** Small, because every pixel is drawn without a GPU. */
const viewport = { width: 480, height: 270 };

test("the front page links to every other page", async () => {
  const { page } = await site.open("", { viewport });
  const links = await page.$$eval("a", (anchors) => anchors.map((anchor) => anchor.getAttribute("href")));
  expect(links).toEqual(expect.arrayContaining(findPages("games").flatMap((page) => (page === "." ? [] : `${page}/`))));
});

test.each(findPages("games").filter((page) => page !== "."))("%s starts, and draws with no error", async (folder) => {
  const { page } = await site.open(`${folder}/`, { viewport });
  const canvas = page.locator("canvas").first();
  await canvas.scrollIntoViewIfNeeded();
  await page.addStyleTag({
    content: "body * { visibility: hidden !important } canvas { visibility: visible !important }",
  });
  await expect
    .poll(async () => countColours(page, await canvas.boundingBox()), { timeout: 120_000 })
    .toBeGreaterThan(20);
  await nextPaint(page);
});

/** A screenshot is the only way to read a WebGL canvas after its frame. */
async function countColours(page, clip): Promise<number> {
  const picture = await page.screenshot({ clip });
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, picture.toString("base64"));
}
