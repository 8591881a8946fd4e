import { element } from "./dom.js";
import { cardScreen, menu } from "./screens.js";

/** One thing that a new player would wonder about. */
export interface Topic {
  name: string;
  text: string;
  /** The address of a small picture of it. */
  picture?: string;
}

function article({ name, text, picture }: Topic): HTMLElement {
  const image = picture ? Object.assign(element("img", ""), { src: picture, alt: "" }) : "";
  return element("p", "", image, element("b", "", `${name}. `), text);
}

export function guideScreen(topics: readonly Topic[], key: HTMLElement, back: () => void): HTMLElement {
  const overlay = { name: "How it works", text: "This switch draws what the guns see and decide." };
  const text = element("div", "long-text", ...[...topics, overlay].map(article), key);
  return cardScreen("guide", "How to play", text, menu([["Back", back]]));
}
