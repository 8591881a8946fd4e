import { element } from "./dom.js";
import { cardScreen, homeLink } from "./screens.js";

/** Call it before all else. Where the browser cannot draw the game, it says so on the page and throws. */
export function requireGraphics(kind: "webgl" | "webgl2"): void {
  const context = document.createElement("canvas").getContext(kind) as WebGLRenderingContext | null;
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  if (context) return;
  const need = `This game needs ${kind === "webgl" ? "WebGL" : "WebGL 2"}, which this browser lacks or has turned off.`;
  const advice = "Turn on graphics acceleration in its settings, or try another browser.";
  const screen = cardScreen("defeat", "No WebGL", element("p", "", `${need} ${advice}`), homeLink());
  screen.role = "alert";
  document.body.append(element("div", "screens", screen));
  throw new Error(need);
}
