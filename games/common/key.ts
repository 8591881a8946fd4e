import type { TurretStatus } from "gunnery/2d";
import { element } from "./dom.js";

/** The colours in which an adapter draws its overlay. */
export interface OverlayColours {
  status: Record<TurretStatus, number>;
  scenery: number;
  target: number;
}

const MEANINGS = {
  ready: "loaded and on the mark",
  waiting: "enough shells are on the way",
  reloading: "on the mark, not loaded",
  "winding-up": "on the mark, getting ready",
  empty: "out of ammunition",
  turning: "swinging onto its shot",
  blocked: "something is in the way",
  "out-of-arc": "cannot turn that far",
  "out-of-range": "too far, or too near",
  unhittable: "its shells would pass through",
  idle: "has no target",
} satisfies Record<TurretStatus, string>;

function entry(shape: string, colour: number, name: string, meaning: string): HTMLElement {
  const swatch = element("i", `swatch swatch-${shape}`);
  swatch.style.color = `#${colour.toString(16).padStart(6, "0")}`;
  return element("li", "", swatch, element("b", "", name), element("span", "meaning", meaning));
}

/** What each line and colour of "How it works" stands for. */
export function overlayKey({ status, scenery, target }: OverlayColours): HTMLElement {
  const lines = [
    entry("outline", target, "target", "the shape that shells hit"),
    entry("outline", scenery, "scenery", "cover and obstacles"),
    entry("ring", 0xffffff, "gun’s arc", "how far it can turn"),
    entry("line", 0xffffff, "line of fire", "where it points now"),
    entry("cross", 0xffffff, "aim point", "where it means to hit"),
  ];
  const states = (Object.keys(MEANINGS) as (keyof typeof MEANINGS)[]).map((name) =>
    entry("dot", status[name], name, MEANINGS[name]),
  );
  const key = element(
    "div",
    "key",
    element("ul", "", ...lines),
    element("p", "meaning", "A gun’s colour tells its state:"),
    element("ul", "", ...states),
  );
  key.role = "group";
  key.ariaLabel = "Key to the overlay";
  return key;
}
