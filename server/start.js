// Runs the server in this very process. The tsx command would put it in a child, which it kills if a signal is not
// acknowledged at once, so battles could not finish after SIGTERM.
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";

register({ tsconfig: fileURLToPath(new URL("tsconfig.json", import.meta.url)) });
await import("./main.js");
