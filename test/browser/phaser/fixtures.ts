// Pictures and a Tiled map in which what is painted is exactly what should be solid.
import type Phaser from "phaser";

const WEDGE = [
  { x: 0, y: 0 },
  { x: 32, y: 0 },
  { x: 0, y: 20 },
];

export function paintTextures(textures: Phaser.Textures.TextureManager) {
  const paint = (key: string, width: number, height: number, path: string) => {
    const texture = textures.createCanvas(key, width, height) as Phaser.Textures.CanvasTexture;
    texture.context.fillStyle = "white";
    texture.context.fill(new Path2D(path));
    return texture.refresh();
  };
  paint("block", 60, 30, "M0 0h60v30h-60z");
  paint("wedge", 60, 30, "M0 0h60L0 30z");
  paint("pivoted", 60, 30, "M0 0h60v30h-60z").get().customPivot = true;
  // A frame of 128 × 128, of which an atlas has kept 32 × 24.
  paint("trimmed", 32, 24, "M0 0h32v24H0z").get().setTrim(128, 128, 70, 20, 32, 24);
  paint("trimmedBlock", 32, 24, "M0 0h32v24H0z").get().setTrim(60, 30, 20, 4, 32, 24);
  paint("gun", 60, 10, "M0 0h60v10H0z");
  // Tiles: 1 full, 2 a wedge, 3 a disc and a bar, 4 full.
  paint("tiles", 128, 32, "M0 0h32v32H0z M32 0h32L32 20z M66 10a8 8 0 1 0 0 -.01z M84 4h8v24h-8z M96 0h32v32H96z");
  // Tile 5 is larger than the grid.
  paint("large", 64, 48, "M0 0h64v48H0z");
}

export function tiledMap(layers: object[], overrides?: object) {
  const disc = { id: 1, x: 2, y: 2, width: 16, height: 16, ellipse: true };
  const bar = { id: 2, x: 28, y: 4, width: 24, height: 8, rotation: 90 };
  const tiles = [
    { id: 1, objectgroup: { objects: [{ id: 1, x: 0, y: 0, polygon: WEDGE }] } },
    { id: 2, objectgroup: { objects: [disc, bar] } },
  ];
  const tileset = (name: string, firstgid: number, tilewidth: number, tileheight: number, imagewidth: number) => ({
    ...{ name, firstgid, tilewidth, tileheight, imagewidth },
    ...{ image: `${name}.png`, imageheight: tileheight, margin: 0, spacing: 0 },
  });
  return {
    ...{ version: "1.10", orientation: "orthogonal", width: 4, height: 4, tilewidth: 32, tileheight: 32 },
    tilesets: [
      { ...tileset("tiles", 1, 32, 32, 128), tiles },
      { ...tileset("large", 5, 64, 48, 64), tileoffset: { x: 6, y: -4 } },
    ],
    layers: layers.map((layer) => ({
      ...{ name: "walls", x: 0, y: 0, width: 4, height: 4, opacity: 1, visible: true },
      type: "objects" in layer ? "objectgroup" : "tilelayer",
      ...layer,
    })),
    ...overrides,
  };
}
