// Gets a browser for the tests when the machine has none.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "./browser.js";

if (!findBrowser()) {
  // Ubuntu's `chromium` package is only a pointer to a snap, so it takes Playwright's download.
  const isDebian = existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  const command =
    isDebian && process.getuid?.() === 0
      ? "apt-get update && apt-get install -y chromium"
      : "npx playwright-core install chromium";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
