import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** @returns {string | undefined} The path of an installed Chrome or Chromium; `CHROME_PATH` comes first. */
export function findBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const places = [process.env.CHROME_PATH ?? "", ...onPath, ...USUAL_PLACES, chromium.executablePath()];
  return places.find((place) => existsSync(place));
}

/**
 * @param {string[]} [flags] Extra command-line flags.
 * @returns {import("playwright-core").LaunchOptions}
 */
export function launchOptions(flags = []) {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("No Chrome or Chromium found. Run `npm test`, or set CHROME_PATH.");
  return { executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader", ...flags] };
}

/**
 * @param {string[]} [flags] Extra command-line flags.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export const launchBrowser = (flags) => chromium.launch(launchOptions(flags));
