import type { Page } from "playwright-core";
import { nextPaint } from "./fingers.js";

const SIZES = [
  [568, 320],
  [667, 331],
  [802, 293],
  [320, 568],
  [800, 450],
  [390, 844],
  [1024, 768],
  [1280, 720],
];

type Outline = { x: number; y: number }[];

/** Runs in the page. `outline` is two opposite corners of the player, from 0 to 1 across and down the window. */
function findFaults(outline?: Outline): string[] {
  const inBattle = ".panel, .notice, .hud .key, .dial, .stick-ring, .stick-caption, .touch-button";
  const selector = `.hints, .tool, ${outline ? inBattle : ".title h1, .tagline, .title .choice, .card"}`;
  const visible = (selector: string) =>
    [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const parts = visible(selector).map((part) => ({
    name: part.className || part.tagName,
    box: part.getBoundingClientRect(),
  }));
  if (outline) {
    const [from, to] = outline.map(({ x, y }) => ({ x: x * innerWidth, y: y * innerHeight }));
    parts.push({ name: "the player", box: new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y) });
  }
  const faults: string[] = [];
  parts.forEach(({ name, box }, index) => {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) {
      faults.push(`${name} leaves the window`);
    }
    for (const { name: other, box: next } of parts.slice(index + 1)) {
      const isApart =
        box.right <= next.left || next.right <= box.left || box.bottom <= next.top || next.bottom <= box.top;
      if (!isApart) faults.push(`${name} meets ${other}`);
    }
  });
  for (const part of visible("button, input")) {
    const { width, height } = part.getBoundingClientRect();
    if (Math.min(width, height) < 44) faults.push(`${part.className || part.tagName} is under 44 px`);
  }
  for (const part of visible(".screen, .title header, .card, .choice")) {
    if (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1) {
      faults.push(`${part.className || part.tagName} overflows`);
    }
  }
  return faults;
}

/** What is wrong with the screen that is up, at each size. In a battle, `playerOutline` draws it and finds the player. */
export async function layoutFaults(
  page: Page,
  screen: string,
  playerOutline?: () => Promise<Outline>,
): Promise<string[]> {
  const faults: string[] = [];
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction((width) => innerWidth === width, width);
    await nextPaint(page);
    const found = await page.evaluate(findFaults, await playerOutline?.());
    faults.push(...found.map((fault) => `${screen}, ${width} × ${height}: ${fault}`));
  }
  return faults;
}
