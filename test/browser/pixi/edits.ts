// Runs in the page: the pictures and edits of a random game that only PixiJS has.
import * as PIXI from "pixi.js";
import { type EngineEdits, nudge, type Random } from "../flat/random-game.js";

export function pixiEdits({ stage, gunnery, textures, drawings }, random: Random): EngineEdits<unknown> {
  const { around, between, chance, pick } = random;
  const anyTexture = () => pick([textures.block, textures.trimmed]);
  const swarm = stage.addChild(new PIXI.ParticleContainer());
  const addParticle = () =>
    swarm.addParticle(new PIXI.Particle({ texture: anyTexture(), x: around(400), y: around(400) }));
  addParticle();
  gunnery.addInstances(swarm, { team: "red", health: 1e6 });
  const withParticle = (edit) => () => swarm.particleChildren.length > 0 && edit(pick(swarm.particleChildren));
  const isGraphics = (node) => node instanceof PIXI.Graphics;
  const setAxis = (point, value: number) => Object.assign(point, { [pick(["x", "y"])]: pick([0, value]) });
  return {
    picture: () =>
      pick([
        () => new PIXI.Sprite({ texture: textures.block, anchor: 0.5 }),
        () => new PIXI.TilingSprite({ texture: textures.block, width: 40, height: 40 }),
        () => pick(drawings)(new PIXI.Graphics()),
        () => pick(drawings)(new PIXI.Graphics()),
      ])(),
    canCollapse: true,
    edits: {
      pivot: (node) => setAxis(node.pivot, around(20)),
      origin: (node) => setAxis(node.origin, around(20)),
      skew: (node) => setAxis(node.skew, around(0.5)),
      anchor: (node) => "anchor" in node && setAxis(node.anchor, between(0, 1)),
      texture: (node) => node instanceof PIXI.Sprite && Object.assign(node, { texture: anyTexture() }),
      resize: (node) => node instanceof PIXI.TilingSprite && node.setSize(pick([40, 70]), pick([40, 70])),
      redraw: (node) => isGraphics(node) && pick(drawings)(node.clear()),
      clear: (node) => isGraphics(node) && node.clear(),
      "draw more": (node) => isGraphics(node) && node.rect(around(30), around(30), 30, 30).fill("white"),
      cut: (node) =>
        isGraphics(node) && node.context.instructions.length > 0 && node.rect(around(15), around(15), 9, 9).cut(),
      "swap the context": (node) =>
        isGraphics(node) && Object.assign(node, { context: pick(drawings)(new PIXI.GraphicsContext()) }),
      "set a hit area": (node) =>
        Object.assign(node, { hitArea: pick([new PIXI.Circle(0, 0, 20), new PIXI.Rectangle(-9, -9, 30, 20)]) }),
      "edit a hit area": (node) =>
        Boolean(node.hitArea) &&
        nudge(node.hitArea, pick(["x", "y", "radius" in node.hitArea ? "radius" : "width"]), 5),
      "remove a hit area": (node) => Boolean(node.hitArea) && Object.assign(node, { hitArea: null }),
      "make or unmake a mask": (node) =>
        isGraphics(node) &&
        Boolean(node.parent) &&
        node.parent !== stage &&
        Object.assign(node.parent, { mask: node.parent.mask ? null : node }),
      "add or remove a particle": () =>
        chance(0.6) ? addParticle() : withParticle((particle) => swarm.removeParticle(particle))(),
      "move a particle": withParticle((particle) => nudge(particle, pick(["x", "y", "rotation", "scaleX"]), 0.5)),
      "change a particle's anchor": withParticle((particle) => nudge(particle, pick(["anchorX", "anchorY"]), 0.2)),
      "change a particle's texture": withParticle((particle) => Object.assign(particle, { texture: anyTexture() })),
      "move the particles' container": () => nudge(swarm, pick(["x", "rotation"]), 0.5),
    },
  };
}
