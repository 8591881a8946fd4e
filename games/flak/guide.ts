import type { Topic } from "../common/guide.js";
import type { Crate } from "./rules/battlefield.js";

/** These also come up as tips, when the player first meets them. */
export const TIPS: Record<Crate["kind"] | "ricochet" | "mortar" | "bankShot", string> = {
  repairs: "Drive over a green crate to mend your armour. It waits until you need it.",
  ammunition: "Drive over a brown crate for more ricochet and mortar rounds.",
  ricochet: "Ricochet rounds hit hard, and bounce three times. Follow the dashes.",
  mortar: "Mortar bombs clear any roof, and burst where you aim.",
  bankShot: "The violet gun bounces its shells off walls, so cover is not enough. Drive out of its violet line.",
};

export const GUIDE: Topic[] = [
  { name: "Repairs", text: TIPS.repairs, picture: new URL("./art/sprites/repairs.svg", import.meta.url).href },
  { name: "Ammunition", text: TIPS.ammunition, picture: new URL("./art/sprites/ammunition.svg", import.meta.url).href },
  { name: "Red lines", text: "That gun has a shot at you, and its line brightens as it loads. Hide all of the tank." },
  { name: "Violet lines", text: TIPS.bankShot },
  { name: "Arrows", text: "An arrow at the edge of the screen points to the nearest enemy." },
  {
    name: "Rounds",
    text: `Explosive shells never run out, and knock down brick walls. ${TIPS.ricochet} ${TIPS.mortar}`,
  },
  {
    name: "Touch",
    text: "Push the right stick to aim, and lift to fire. Ease it back to the middle to hold your fire.",
  },
];
