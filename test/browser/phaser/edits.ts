// Runs in the page: the pictures and edits of a random game that only Phaser has.
import type { EngineEdits, Random } from "../flat/random-game.js";

export function phaserEdits(
  scene: Phaser.Scene,
  { around, between, chance, pick, whole }: Random,
): EngineEdits<unknown> {
  const { add, physics, matter } = scene;
  const layer = add.layer();
  // Matter would otherwise step by the game's clock, which differs between two games.
  matter.world.autoUpdate = false;
  scene.events.on("update", () => matter.world.step(1000 / 60));
  const isImage = (node) => node.type === "Image" || node.type === "Sprite";
  const isLoose = (node) => !node.parentContainer && node.displayList;
  const withArcade = (edit) => (node) => node.body?.offset !== undefined && void edit(node.body);
  const reshapes = {
    Arc: (arc) => (chance(0.5) ? arc.setRadius(between(10, 30)) : arc.setEndAngle(pick([200, 270, 360]))),
    Rectangle: (box) => box.setSize(pick([box.width, 30, 70]), pick([box.height, 30, 70])),
    Star: (star) => star.setPoints(whole(4, 7)),
    Line: (line) => line.setTo(0, 0, 50, between(5, 30)),
    Text: (text) => text.setText(pick(["a", "longer", "a\na"])),
    Container: (container) =>
      container.setSize(
        ...pick([
          [0, 0],
          [50, 40],
          [50, 70],
          [80, 40],
        ]),
      ),
  };
  const physicsEdits = {
    "give an Arcade body": (node) => !node.body && physics.add.existing(node, isImage(node) && chance(0.3)),
    "give a moving Arcade body": (node) =>
      !node.body && physics.add.existing(node).body.setVelocity(around(90), around(90)),
    "size a hitbox": withArcade((body) => body.setSize(pick([20, 40]), pick([20, 40]), false)),
    "round a hitbox": withArcade((body) =>
      body.setCircle(
        15,
        ...pick([
          [0, 0],
          [15, 0],
        ]),
      ),
    ),
    "offset a hitbox": withArcade((body) => body.setOffset(pick([0, 9]), pick([0, 9]))),
    "set a velocity": withArcade((body) => body.setVelocity?.(pick([0, around(90)]), 0)),
    "switch a hitbox on or off": withArcade((body) => Object.assign(body, { enable: !body.enable })),
    "give a Matter body": (node) =>
      isImage(node) &&
      !node.body &&
      Boolean(isLoose(node)) &&
      matter.add.gameObject(node, { shape: pick(["circle", "rectangle"]), isSensor: true }).setVelocity(around(2), 0),
  };
  const hasPhysics = chance(0.6);
  return {
    picture: () =>
      pick([
        () => add.sprite(0, 0, "block"),
        () => add.image(0, 0, "block"),
        () => add.circle(0, 0, 25),
        // With the origin in a corner, a new size is the only change.
        () => add.rectangle(0, 0, 50, 50).setOrigin(0),
        () => add.star(0, 0, 5, 15, 30),
        () => add.line(0, 0, 0, 0, 50, 20),
        () => add.text(0, 0, "a"),
      ])(),
    // Arcade and Matter divide by the scale, and would put the object at NaN.
    canCollapse: !hasPhysics,
    edits: {
      flip: (node) => "flipX" in node && (chance(0.5) ? node.toggleFlipX() : node.toggleFlipY()),
      origin: (node) =>
        node.type !== "Container" && node.setOrigin(pick([node.originX, 0, 0.8]), pick([node.originY, 0, 0.8])),
      texture: (node) => isImage(node) && node.setTexture(pick(["block", "pivoted", "trimmed", "trimmedBlock"])),
      crop: (node) => isImage(node) && (chance(0.7) ? node.setCrop(0, 0, between(10, 50), 20) : node.setCrop()),
      reshape: (node) => node.type in reshapes && reshapes[node.type](node),
      resize: (node) => node.type === "Rectangle" && reshapes.Rectangle(node),
      deactivate: (node) => node.setActive(!node.active),
      "kill and hide": (node) => node.setActive(false).setVisible(false),
      // An object that was removed unannounced still names its old list, and Phaser 3 could never destroy its Layer.
      "move to a Layer": (node) => scene.children.exists(node) && layer.add(node),
      "take the Layer out or back": () =>
        layer.displayList ? scene.children.remove(layer) : scene.children.add(layer),
      "remove unannounced"(node) {
        const index = scene.children.getIndex(node);
        return index >= 0 && scene.children.removeAt(index, true);
      },
      ...(hasPhysics && physicsEdits),
    },
  };
}
