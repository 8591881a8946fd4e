import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { vector3 } from "./effects.js";
import { carbine, feet, hand, player } from "./fighters.js";
import { GRENADE, WAVES } from "./rules.js";
import { gunnery, world } from "./scene.js";

export const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export function flash(id: string, style: Partial<CSSStyleDeclaration>, milliseconds: number): void {
  Object.assign(element(id).style, style);
  element(id).animate({ opacity: [1, 0] }, milliseconds);
}

let announcement = { text: "", ends: 0 };

export function announce(text: string): void {
  announcement = { text, ends: world.time + 2 };
}

export function showReadings(wave: number, enemies: number): void {
  let notice = world.time < announcement.ends ? announcement.text : "";
  world.shells.forEach(({ position, data, team }) => {
    const isNear = Vector3.Distance(vector3(position), feet.position) < GRENADE.splash;
    if (data === "grenade" && team === "enemy" && isNear) notice = "Grenade! Move!";
  });
  element<HTMLMeterElement>("health").value = player.body.health;
  const rounds = carbine.ammo || "…";
  const readings = {
    notice,
    rounds,
    grenades: hand.ammo,
    wave: `${Math.max(wave, 1)}/${WAVES.length}`,
    enemies,
  };
  for (const [id, value] of Object.entries(readings)) element(id).textContent = String(value);
}

/** The game stands still while the menu is open. */
export function showMenu(title: string, advice: string, button: string): void {
  gunnery.timeScale = 0;
  carbine.trigger = false;
  document.exitPointerLock?.();
  for (const [id, text] of Object.entries({ title, advice, play: button })) element(id).textContent = text;
  element("menu").hidden = false;
  element("play").focus();
}
