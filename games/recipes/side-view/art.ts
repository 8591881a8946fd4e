import type Phaser from "phaser";

const INKS: Record<string, string> = {
  ...{ k: "#1d1a2b", w: "#fff6e0", s: "#f5c08e", b: "#3fa7d6", n: "#27608f", o: "#ffb62e", m: "#aab3c5", r: "#565d75" },
  ...{ g: "#8fd14f", d: "#4f9440", e: "#8a5a3c", f: "#70462f", t: "#dba463", p: "#e0529f", v: "#8e2f7a" },
};
const TORSO = "..oooo.. .oooooo. .ooooooo .fssksk. .fsssss. ..ssss.. nbbbbbb. nbbbbbb. nbkkokb.";
/** Rows of pixels, in the inks above. The tiles are four pictures side by side. */
const PICTURES = {
  hero: `${TORSO} ..nnnn.. ..n..n.. ..kk.kk.`,
  stride: `${TORSO} .nnnnnn. kn....n. k.....kk`,
  hopper: "..ww.ww... ..wk.wk... .gggggggg. gggggggggg gdgggggggg gggggwwwg. .ddgwwwd.. ddd..ddd..",
  pod: "...pppp... .ppwppppp. pppppppwpp pwpppppppp ppppwppppv .vvvvvvvv. ...wwww... ..wwwwww..",
  rifle: "ff.rr.... ffmmmmmmm .sr.s....",
  launcher: "rrrrrro rmmmmmo rrrrrro",
  snout: "....dd gggggk ....dd",
  stalk: ".......pp vvvvvvvpk vvvvvvvpk .......pp",
  dot: "ww ww",
  tiles: `ggggggggeeeeeeeemmmmmmmrtttttttf gggdggggeefeeeeemrrrrrrkeeeeeeef dgdddgddeeeeeeeemrrrrrrk.f....f.
    fdffdfdfeeeeeffemrrrrrrk........ eeeeeeeeeeeeeeeemrrrrrrk........ eefeeeeeteeeeeeemrrrrrrk........
    eeeeeeteeeefeeeemrrrrrrk........ eeeeeeeeeeeeeeeerkkkkkkk........`,
};

/** Makes a texture of each picture, under its name. */
export function paintPictures(textures: Phaser.Textures.TextureManager): void {
  for (const [name, picture] of Object.entries(PICTURES)) if (!textures.exists(name)) paint(textures, name, picture);
}

function paint(textures: Phaser.Textures.TextureManager, name: string, picture: string): void {
  const rows = picture.split(/\s+/);
  const texture = textures.createCanvas(name, 3 * rows[0].length, 3 * rows.length);
  if (!texture) return;
  for (const [y, row] of rows.entries()) {
    for (const [x, ink] of [...row].entries()) {
      texture.context.fillStyle = INKS[ink] ?? "transparent";
      texture.context.fillRect(3 * x, 3 * y, 3, 3);
    }
  }
  texture.refresh();
}
