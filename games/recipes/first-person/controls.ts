import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { battle } from "./battle.js";
import { startAudio } from "./effects.js";
import { carbine, feet, hand, head, held, player } from "./fighters.js";
import { element, showMenu } from "./hud.js";
import { GUNS } from "./rules.js";
import { canvas, gunnery, world } from "./scene.js";
import { walk } from "./yard.js";

const keys = new Set<string>();
const stick = { x: 0, y: 0 };

export function movePlayer(seconds: number): void {
  const axis = (more: string, less: string): number => Number(keys.has(more)) - Number(keys.has(less));
  look(2.2 * seconds * axis("ArrowRight", "ArrowLeft"), 1.2 * seconds * axis("ArrowDown", "ArrowUp"));
  const wish = new Vector3(axis("KeyD", "KeyA") + stick.x, 0, axis("KeyW", "KeyS") - stick.y);
  const step = wish.scale((5 * seconds) / Math.max(1, wish.length()));
  // Short steps cannot cross a fence, however slow the frame.
  const pieces = Math.ceil(step.length() / 0.2);
  step.applyRotationQuaternionInPlace(Quaternion.FromEulerAngles(0, feet.rotation.y, 0));
  for (let piece = 0; piece < pieces; piece++) walk(feet, step.scale(1 / pieces));

  // The guns are beside the eye, so they aim at whatever is under the sight.
  const from = Vector3.TransformCoordinates(Vector3.Zero(), head.computeWorldMatrix(true));
  const along = (distance: number): Vector3 => from.add(head.forward.scale(distance));
  const distance = 60 * (world.cast({ from, to: along(60), ignore: player.body })?.fraction ?? 1);
  carbine.aimAt(along(Math.max(distance, 5)));
  hand.aimAt(along(Math.min(Math.max(0.85 * distance, 3), 18)));
  const rest = new Vector3(0.2, carbine.ammo === 0 ? -0.45 : -0.19, 0.3);
  Vector3.LerpToRef(rest, held.turret.position, Math.exp(-14 * seconds), held.turret.position);
}

function look(right: number, down: number): void {
  if (gunnery.timeScale === 0) return;
  feet.rotation.y += right;
  head.rotation.x = Math.max(-1.3, Math.min(1.3, head.rotation.x + down));
}

function pullTrigger(isDown: boolean): void {
  carbine.trigger = isDown;
  // A click can start and end between two frames.
  if (isDown) carbine.fireOnce();
}

function pause(): void {
  keys.clear();
  if (gunnery.timeScale > 0) showMenu("Paused", "Your health comes back when you are out of fire.", "Resume");
}

function play(): void {
  gunnery.timeScale = 1;
  element("menu").hidden = true;
  startAudio();
  // A browser refuses for a moment after Escape. A click on the view then asks again.
  if (matchMedia("(pointer: fine)").matches) canvas.requestPointerLock()?.catch(() => {});
}

element("play").onclick = (): void => (battle.isOver ? location.reload() : play());
element("pause").onclick = pause;
element("throw").onpointerdown = (): void => hand.fireOnce();
element("fire").onpointerdown = (): void => pullTrigger(true);
element("fire").onpointerup = element("fire").onpointercancel = (): void => pullTrigger(false);
addEventListener("blur", pause);
document.addEventListener("pointerlockchange", () => document.pointerLockElement || pause());
addEventListener("keyup", ({ code }) => (code === "KeyF" ? pullTrigger(false) : keys.delete(code)));
addEventListener("keydown", ({ code, repeat }) => {
  if (repeat) return;
  if (gunnery.timeScale === 0) return code === "KeyP" && !battle.isOver ? play() : undefined;
  if (code === "KeyP" || code === "Escape") pause();
  else if (code === "KeyF") pullTrigger(true);
  else if (code === "KeyG") hand.fireOnce();
  else if (code === "KeyR" && carbine.ammo > 0 && carbine.ammo < GUNS.carbine.magazine.size) carbine.ammo = 0;
  else keys.add(code);
});

/** Where each finger went down, and where it last was. */
const fingers = new Map<number, { start: PointerEvent; last: PointerEvent }>();
const isStick = ({ clientX }: PointerEvent): boolean => clientX < innerWidth / 2;

canvas.onpointerdown = (event): void => {
  if (event.pointerType !== "mouse") fingers.set(event.pointerId, { start: event, last: event });
  else if (!document.pointerLockElement) play();
  else if (event.button === 0) pullTrigger(true);
};
canvas.onpointermove = (event): void => {
  const finger = fingers.get(event.pointerId);
  if (document.pointerLockElement) look(0.0022 * event.movementX, 0.0022 * event.movementY);
  if (!finger) return;
  const { start, last } = finger;
  if (isStick(start))
    Object.assign(stick, { x: (event.clientX - start.clientX) / 50, y: (event.clientY - start.clientY) / 50 });
  else look(0.005 * (event.clientX - last.clientX), 0.005 * (event.clientY - last.clientY));
  finger.last = event;
};
canvas.onpointerup = canvas.onpointercancel = ({ pointerId }): void => {
  const finger = fingers.get(pointerId);
  fingers.delete(pointerId);
  if (!finger) pullTrigger(false);
  else if (isStick(finger.start)) Object.assign(stick, { x: 0, y: 0 });
};
