import { it } from "vitest";
import { expectRefusedOrSound } from "../support/damaged-saves.js";
import { libraryOf } from "../support/field.js";
import { LONG } from "../support/play.js";
import { fullShowcase } from "../support/showcase.js";

it.each([2, 3])("refuses a damaged %dD save of every weapon by name, or else loads a sound world", (dimensions) => {
  expectRefusedOrSound(libraryOf(dimensions).World, fullShowcase(dimensions).save(), LONG ? 100_000 : 500);
});
