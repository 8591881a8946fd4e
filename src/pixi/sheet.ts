import { Container } from "pixi.js";

/** Adds a container for the adapter's own drawings. It takes no pointer events, and adds nothing to the level's bounds. */
export function addSheet(root: Container, label: string, zIndex: number): Container {
  const sheet = root.addChild(new Container({ label, eventMode: "none" }));
  sheet.measurable = false;
  sheet.zIndex = zIndex;
  return sheet;
}
