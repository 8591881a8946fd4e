import type { Vector } from "gunnery/2d";
import { Particle, type ParticleContainer, Rectangle, Texture } from "pixi.js";

/** Each picture is a list of coloured paths in a square from −16 to 16. Whatever flies points right. */
const PICTURES = {
  hero: {
    "#ffffff55": "M0-16a16 16 0 1 0 .1 0z",
    "#4cc9f0": "M-11 14q0-16 11-16t11 16z",
    "#ffe3c2": "M0-10a7 7 0 1 0 .1 0z",
    "#1d6fd1": "M-12-6L0-16l12 10z",
  },
  barrel: { "#f3ecd9": "M4-2h12v4H4z" },
  ghoul: { "#5f9e57": "M-12 13V-2a12 12 0 0 1 24 0v15l-6-4-6 4-6-4z", "#10200f": "M-7-4h5v6h-5zM2-4h5v6H2z" },
  bat: { "#a877e0": "M-16-8L-4-3l1-6 3 4 3-4 1 6 12-5-3 14-5-3-8 9-8-9-5 3z", "#fff": "M-4 0h3v3h-3zM1 0h3v3H1z" },
  ogre: {
    "#c9503c": "M0-12a12 12 0 1 0 .1 0z",
    "#ffe9c4": "M-11-5l-3-10 9 5zM11-5l3-10-9 5zM-7-3l5 2v3h-5zM7-3L2-1v3h5zM-5 6H5v2H-5z",
  },
  gun: { "#fff3b0": "M-12 0l16-3 4 3-4 3z" },
  boomerang: { "#ff9ecb": "M-6-15Q22 0-6 15L-9 10Q6 0-9-10z" },
  spark: { "#ffc247c0": "M-5 0l6-2 2 2-2 2z" },
  rocket: { "#ff7b2e": "M-16 0l12-4v8z", "#f3ecd9": "M-6-6l3 3h7l5 3-5 3h-7l-3 3z" },
  curse: { "#ff2d55": "M0-9a9 9 0 1 0 .1 0zM-16 0L-2-8V8z", "#fff": "M0-5a5 5 0 1 0 .1 0z" },
  gem: { "#5df2ff": "M0-6l4 6-4 6-4-6z" },
  puff: { "#fff": "M0-15a15 15 0 1 0 .1 0z" },
};
type Picture = keyof typeof PICTURES;

function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d") as CanvasRenderingContext2D);
  return Texture.from({ resource: canvas, resolution: 2 });
}

// The particles of one container must share a source, so all the pictures are on one sheet.
const NAMES = Object.keys(PICTURES) as Picture[];
const { source } = paint(72 * NAMES.length, 72, (pen) => {
  NAMES.forEach((name, index) => {
    pen.setTransform(2, 0, 0, 2, 72 * index + 36, 36);
    for (const [fillStyle, path] of Object.entries(PICTURES[name]))
      Object.assign(pen, { fillStyle }).fill(new Path2D(path));
  });
});
const frameAt = (index: number): Texture => new Texture({ source, frame: new Rectangle(36 * index, 0, 36, 36) });
export const TEXTURES = Object.fromEntries(NAMES.map((name, index) => [name, frameAt(index)])) as Record<
  Picture,
  Texture
>;

export const grass = paint(512, 512, (pen) => {
  Object.assign(pen, { fillStyle: "#141c22" }).fillRect(0, 0, 512, 512);
  pen.fillStyle = "#22323a";
  for (let tuft = 1; tuft < 24; tuft++)
    pen.fill(new Path2D(`M${(tuft ** 2 * 89) % 490} ${21 * tuft}l3-13 4 9 4-15 4 15 4-9 3 13z`));
});

export function particleOf(picture: Picture, { x, y }: Vector, scale = 1): Particle {
  return new Particle({ texture: TEXTURES[picture], anchorX: 0.5, anchorY: 0.5, x, y, scaleX: scale, scaleY: scale });
}

/** Removes any number of particles in one pass. */
export function keepOnly(layer: ParticleContainer, keep: (particle: Particle) => boolean): void {
  layer.particleChildren = (layer.particleChildren as Particle[]).filter(keep);
  layer.update();
}
