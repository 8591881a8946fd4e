import type { Season } from "../rules/level.js";

/** The colours of a season. Where there are several, they run from dark to light. */
export interface Palette {
  grass: string[];
  /** Flowers, fallen leaves or stalks in the snow. */
  litter: string[];
  dirt: string[];
  cobbles: string[];
  mortar: string;
  field: string[];
  water: string[];
  bank: string;
  /** Each tree takes one of these sets. */
  foliage: string[][];
  roofs: string[];
  shadow: string;
  /** How far a shadow falls, in x and y, for each unit of height. */
  sun: { x: number; y: number };
  snow?: string;
}

export const PALETTES: Record<Season, Palette> = {
  summer: {
    grass: ["#58803a", "#749a44", "#9ab455"],
    litter: ["#f6f1d4", "#f2d24b", "#dd5a3c"],
    dirt: ["#9c7c4e", "#c2a26c", "#d9bf8c"],
    cobbles: ["#a09684", "#b1a692", "#c0b59f"],
    mortar: "#877d6b",
    field: ["#ad9042", "#cbab55", "#e2c976"],
    water: ["#2f7390", "#4796a6", "#a9dcd6"],
    bank: "#b7a673",
    foliage: [
      ["#24492c", "#356631", "#4f8639", "#7fab4a"],
      ["#2c4f27", "#47722c", "#6a9435", "#a2bf52"],
    ],
    roofs: ["#c05a35", "#cf7040", "#a9492f", "#5f7080"],
    shadow: "rgb(18 32 62 / 40%)",
    sun: { x: 0.62, y: 0.5 },
  },
  autumn: {
    grass: ["#6d6c36", "#8b853f", "#b0a050"],
    litter: ["#d9772b", "#b5452a", "#ebb53f"],
    dirt: ["#6d5a47", "#8d765a", "#a8906d"],
    cobbles: ["#8d8478", "#9c9184", "#ada08f"],
    mortar: "#726a60",
    field: ["#553c2a", "#725138", "#93704a"],
    water: ["#2d5464", "#41727a", "#c9c9a5"],
    bank: "#85754f",
    foliage: [
      ["#6b2a1c", "#a0401f", "#cf6a26", "#efa03c"],
      ["#6e4a1b", "#a87620", "#d6a32e", "#f3d055"],
      ["#3b4423", "#59622a", "#838435", "#b5a846"],
    ],
    roofs: ["#a5482f", "#566472", "#8d4a3a", "#b86238"],
    shadow: "rgb(34 18 52 / 42%)",
    sun: { x: 0.95, y: 0.55 },
  },
  winter: {
    grass: ["#b9c9dc", "#dde6ef", "#f7f9fb"],
    litter: ["#8c8368", "#a39c85", "#ffffff"],
    dirt: ["#8a8382", "#aca8aa", "#cfd1d8"],
    cobbles: ["#9198a5", "#a0a7b3", "#b1b8c3"],
    mortar: "#bcc5d2",
    field: ["#a5b1c3", "#d2dbe7", "#f4f7fa"],
    water: ["#23425c", "#4c7b99", "#d5eaf4"],
    bank: "#aac8dc",
    foliage: [["#173530", "#234d42", "#3d6b5a", "#e9f0f6"]],
    roofs: ["#4c5a6e", "#8f4636", "#59606b"],
    shadow: "rgb(30 48 110 / 36%)",
    sun: { x: 0.85, y: 0.7 },
    snow: "#f1f5fa",
  },
};
