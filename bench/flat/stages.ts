// Runs in the page. A stage is what a scene is built on: the core alone, or an adapter and its engine.
import { type Body, type BodyOptions, box, circle, type TurretOptions, World, type WorldEvent } from "gunnery/2d";
import type { Gunnery } from "gunnery/pixi";
import type Phaser from "phaser";
import type { Container, IParticle } from "pixi.js";
import { STEP } from "../timing.js";
import type { PreparedCall } from "./calls.js";

/** Every picture is a square of this side. */
export const SIDE = 24;
export const ROUND = circle(SIDE / 2);

export type UnitOptions = Pick<Partial<BodyOptions<unknown>>, "shape" | "team">;

/** Something that a scene moves about. */
export interface Unit {
  move(x: number, y: number, rotation: number): void;
  /** With `isSolid`, the gun's picture can be hit as it turns. */
  addGun(options: TurretOptions, isSolid?: boolean): void;
  remove(): void;
}

export interface Stage {
  readonly world: World;
  /** Without a `shape`, the unit is its picture. A tank is a container, with a hull within it. */
  add(x: number, y: number, options: UnitOptions, isTank?: boolean): Unit;
  /** Steps the world, and gets every shell ready to be drawn. */
  step(): readonly WorldEvent[];
}

/** A stage with an adapter, whose own calls can be timed. The PixiJS adapter's type stands for both. */
export interface AdapterStage extends Stage {
  readonly gunnery: Gunnery<unknown>;
  sprite(x: number, y: number): Container;
  /** The calls that only one of the adapters has. */
  prepareInstances?(count: number): PreparedCall;
  prepareObjectLayer?(count: number): PreparedCall;
  prepareTileLayer?(side: number): PreparedCall;
}

export function coreStage(): Stage {
  const world = new World();
  const square = box(SIDE, SIDE);
  const drawn = new Float32Array(4 * 50_000);
  const position = { x: 0.5, y: 0.5 };
  let next = 0;
  const copy: Parameters<World["shells"]["forEach"]>[0] = ({ position, velocity }) => {
    drawn[next++] = position.x;
    drawn[next++] = position.y;
    drawn[next++] = velocity.x;
    drawn[next++] = velocity.y;
  };
  return {
    world,
    add(x, y, options) {
      const body: Body = world.addBody({ shape: square, position: { x, y }, ...options });
      return {
        move(x, y, rotation) {
          position.x = x;
          position.y = y;
          body.moveTo(position, rotation);
        },
        addGun(gun, isSolid) {
          const parent = world.addTurret({ ...gun, mount: body });
          if (isSolid) world.addBody({ shape: square, parent });
        },
        remove: () => body.remove(),
      };
    },
    step() {
      const events = world.step(STEP);
      next = 0;
      world.shells.forEach(copy);
      return events;
    },
  };
}

export async function pixiStage(usesParticles: boolean): Promise<AdapterStage> {
  const [PIXI, { createGunnery }] = await Promise.all([import("pixi.js"), import("gunnery/pixi")]);
  const root = new PIXI.Container();
  const layer = root.addChild(new PIXI.Container());
  const swarm = root.addChild(new PIXI.ParticleContainer());
  const texture = new PIXI.Texture({ source: new PIXI.TextureSource({ width: SIDE, height: SIDE }) });
  const gunnery = createGunnery<unknown>(root);
  const sprite = (x: number, y: number, parent = layer): Container =>
    parent.addChild(new PIXI.Sprite({ texture, anchor: 0.5, x, y }));
  gunnery.addInstances(swarm);

  function addParticle(x: number, y: number, options: UnitOptions): Unit {
    const particle: IParticle = swarm.addParticle(new PIXI.Particle({ texture, anchorX: 0.5, anchorY: 0.5, x, y }));
    const mount = gunnery.addBody(particle, options);
    return {
      move(x, y, rotation) {
        particle.x = x;
        particle.y = y;
        particle.rotation = rotation;
      },
      addGun: (gun) => gunnery.world.addTurret({ ...gun, mount }),
      remove: () => swarm.removeParticle(particle),
    };
  }

  function addContainer(x: number, y: number, options: UnitOptions, isTank = false): Unit {
    const object = isTank ? layer.addChild(new PIXI.Container({ x, y })) : sprite(x, y);
    if (isTank) sprite(0, 0, object);
    gunnery.addBody(object, options);
    return {
      move(x, y, rotation) {
        object.position.set(x, y);
        object.rotation = rotation;
      },
      addGun(gun, isSolid) {
        gunnery.addTurret(sprite(0, 0, object), gun);
        if (isSolid) gunnery.refresh(object);
      },
      remove: () => object.destroy(),
    };
  }
  return {
    world: gunnery.world,
    gunnery,
    sprite,
    prepareInstances(count) {
      const particles = Array.from(
        { length: count },
        (_, index) => new PIXI.Particle({ texture, x: 40 * index, y: -500 }),
      );
      const container = root.addChild(new PIXI.ParticleContainer({ particles }));
      return { run: () => gunnery.addInstances(container).length, undo: () => container.destroy() };
    },
    add: usesParticles ? addParticle : addContainer,
    step: () => gunnery.update(STEP),
  };
}

let game: Promise<Phaser.Game> | undefined;

export async function phaserStage(): Promise<AdapterStage> {
  const [{ default: Engine }, { createGunnery }] = await Promise.all([import("phaser"), import("gunnery/phaser")]);
  game ??= new Promise((resolve) => {
    const callbacks = { postBoot: (booted: Phaser.Game): unknown => setTimeout(resolve, 0, booted) };
    new Engine.Game({ type: Engine.CANVAS, banner: false, audio: { noAudio: true }, callbacks });
  });
  const { loop, textures, scene: scenes } = await game;
  loop.stop();
  if (!textures.exists("square")) textures.createCanvas("square", SIDE, SIDE);
  scenes.remove("scene");
  const scene = scenes.add("scene", new Engine.Scene("scene"), true) as Phaser.Scene;
  const gunnery = createGunnery<unknown>(scene);
  let events: readonly WorldEvent[] = [];
  gunnery.on("afterStep", (_, latest) => {
    events = latest;
  });
  const child = (): Phaser.GameObjects.Image => new Engine.GameObjects.Image(scene, 0, 0, "square");
  return {
    world: gunnery.world,
    gunnery: gunnery as unknown as Gunnery<unknown>,
    sprite: (x, y) => scene.add.image(x, y, "square") as unknown as Container,
    prepareObjectLayer(count) {
      const wall = { name: "", type: "", y: -500, width: SIDE, height: SIDE, rectangle: true };
      const objects = Array.from({ length: count }, (_, id) => ({ ...wall, id, x: 40 * id }));
      const layer = new Engine.Tilemaps.ObjectLayer({ objects });
      let bodies: Body<unknown>[] = [];
      return {
        run() {
          bodies = gunnery.addObjectLayer(layer);
          return count;
        },
        undo() {
          for (const body of bodies) body.remove();
        },
      };
    },
    prepareTileLayer(side) {
      const cells = Array.from({ length: side }, (_, index) => index);
      const data = cells.map((row) => cells.map((column) => ((row * column) % 3 === 0 ? -1 : 0)));
      const map = scene.make.tilemap({ data, tileWidth: SIDE, tileHeight: SIDE });
      const layer = map.createLayer(0, map.addTilesetImage("square") ?? [], 0, -5000).setCollision(0);
      return {
        run() {
          gunnery.addTilemapLayer(layer);
          return side * side;
        },
        undo: () => map.destroy(),
      };
    },
    add(x, y, options, isTank) {
      const tank = isTank ? scene.add.container(x, y, [child()]) : undefined;
      const object = tank ?? scene.add.image(x, y, "square");
      gunnery.addBody(object, options);
      return {
        move(x, y, rotation) {
          object.x = x;
          object.y = y;
          object.rotation = rotation;
        },
        addGun(gun, isSolid) {
          const art = child();
          tank?.add(art);
          gunnery.addTurret(art, gun);
          if (isSolid) gunnery.refresh(object);
        },
        remove: () => object.destroy(),
      };
    },
    step() {
      // The adapter's share of a frame, without Phaser's own update and rendering.
      scene.sys.events.emit("postupdate", 0, 1000 * STEP);
      return events;
    },
  };
}
