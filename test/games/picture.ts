import type { Page } from "playwright-core";
import { expect } from "vitest";
import { nextPaint } from "./fingers.js";

/** Small, because every pixel is drawn without a GPU. */
export const SMALL = { viewport: { width: 480, height: 270 } };

/** Waits until the page's first canvas shows a picture, and not just one flat colour. */
export async function expectPicture(page: Page) {
  const canvas = page.locator("canvas").first();
  await canvas.scrollIntoViewIfNeeded();
  await page.addStyleTag({
    content: "body :not(canvas) { visibility: hidden !important } canvas { visibility: visible }",
  });
  await expect
    .poll(async () => countColours(page, await canvas.boundingBox()), { timeout: 120_000 })
    .toBeGreaterThan(20);
  await nextPaint(page);
}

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
