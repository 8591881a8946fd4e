import { expect, it } from "vitest";
import { readSettings } from "../../server/settings.js";

it.each([
  [{ DRAIN_SECONDS: "5m" }, 'DRAIN_SECONDS must be a whole number from 0 to 86400, but is "5m"'],
  [{ TRUSTED_PROXIES: "true" }, "TRUSTED_PROXIES must be a whole number"],
  [{ ROOMS_PER_MINUTE: "-1" }, "ROOMS_PER_MINUTE must be a whole number"],
  [{ PORT: "70000" }, "PORT must be a whole number"],
  [{ PUBLIC_ADDRESS: "https://example.com" }, "with no scheme"],
  [{ HOST: "0.0.0.0", REDIS_URL: "redis://127.0.0.1" }, "PUBLIC_ADDRESS must say"],
])("refuses the settings %j, and names the cause", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
});
