import type { Locator, Page } from "playwright-core";

/** The page reads the gamepad, and the browser delivers touches, once for each frame that it paints. */
export const nextPaint = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function middleOf(target: Locator): Promise<[number, number]> {
  const { x, y, width, height } = await target.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Numbered fingers on a touch screen, each of which stays down until it is lifted. */
export async function fingersOn(page: Page) {
  const screen = await page.context().newCDPSession(page);
  const down = new Map<number, { id: number; x: number; y: number }>();
  const send = async (type, touchPoints) => {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await nextPaint(page);
  };
  async function put(id: number, x: number, y: number) {
    const type = down.has(id) ? "touchMove" : "touchStart";
    down.set(id, { id, x, y });
    await send(type, [...down.values()]);
  }
  async function lift(id: number) {
    await send("touchEnd", [down.get(id)]);
    down.delete(id);
  }
  async function tap(id: number, target: Locator) {
    await put(id, ...(await middleOf(target)));
    await lift(id);
  }
  /** As when the system takes the touches for a gesture of its own. */
  async function cancel() {
    down.clear();
    await send("touchCancel", []);
  }
  return { put, lift, tap, cancel };
}
