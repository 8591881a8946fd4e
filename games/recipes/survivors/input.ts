import { Graphics } from "pixi.js";
import { byId, choices, menu, togglePause } from "./menus.js";
import { app } from "./scene.js";

/** Where the player wants to go. Its length is at most 1. */
export const steering = { x: 0, y: 0 };

export const stage = byId("stage");
const stick = app.stage.addChild(
  new Graphics({ visible: false }).circle(0, 0, 40).stroke({ color: 0xffffff, alpha: 0.3, width: 2 }),
);
const knob = stick.addChild(new Graphics().circle(0, 0, 16).fill({ color: 0xffffff, alpha: 0.3 }));

function steer(x: number, y: number): void {
  const length = Math.max(Math.hypot(x, y), 1);
  Object.assign(steering, { x: x / length, y: y / length });
  knob.position.set(40 * steering.x, 40 * steering.y);
}

const keys = new Set<string>();
function onKey({ type, code, repeat }: KeyboardEvent): void {
  keys[type === "keydown" ? "add" : "delete"](code);
  const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)));
  steer(held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft"), held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp"));
  if (type !== "keydown" || repeat) return;
  if (code === "KeyP" || code === "Escape") togglePause();
  if (code.startsWith("Digit") && !menu.hidden) choices.querySelectorAll("button")[Number(code.at(-1)) - 1]?.click();
}
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("blur", () => {
  keys.clear();
  steer(0, 0);
  if (menu.hidden) togglePause();
});
byId("pause").onclick = togglePause;

// A finger or the mouse makes a joystick wherever it comes down.
stage.onpointerdown = ({ pointerId, offsetX, offsetY, isPrimary }) => {
  if (!menu.hidden || !isPrimary) return;
  stage.setPointerCapture(pointerId);
  Object.assign(stick, { x: offsetX, y: offsetY, visible: true });
};
stage.onpointermove = ({ pointerId, offsetX, offsetY }) => {
  if (stage.hasPointerCapture(pointerId)) steer((offsetX - stick.x) / 40, (offsetY - stick.y) / 40);
};
stage.onlostpointercapture = () => {
  stick.visible = false;
  steer(0, 0);
};
