// Runs in the page: a battle whose scene is edited at random, played with the adapter's watches and without them.
import { circle } from "gunnery/2d";
import { NodeWatch } from "../../../src/adapter/node-watch.js";
import { seeded } from "../../support/random.js";
import type { Editor } from "./random-edits.js";

export type Random = ReturnType<typeof seeded>;

/** What only one engine can do in a random game. */
export interface EngineEdits<Node> {
  /** Makes a picture of any kind that the engine has. */
  picture(): Node;
  /** Whether a node may be scaled to zero. */
  canCollapse: boolean;
  /** Each is given any node of the scene, and returns false if it does not suit that node. */
  edits: Record<string, (node: Node) => unknown>;
}

/** A new, empty scene. */
interface Stage<Node> {
  editor: Editor<Node>;
  engineEdits(random: Random): EngineEdits<Node>;
  gunnery;
  step(): void;
}

const GUN = { reload: 0.1, shell: { speed: 2000 } };
const ROUNDS = 80;
/** Posing a gun again at each step rounds its place differently. */
const TOLERANCE = 1e-6;

export function nudge(object: object, field: string, amount: number) {
  object[field] += amount;
}

/** Sets up two teams, with each way of putting a body or a gun on a node. The same seed gives the same game. */
function gameOn<Node>({ editor, engineEdits, gunnery, step }: Stage<Node>, seed: number) {
  const random = seeded(seed);
  const { around, between, chance, pick, whole } = random;
  const { picture, canCollapse, edits: ownEdits } = engineEdits(random);
  const { world } = gunnery;
  gunnery.drawShells = false;

  const parents = new Map();
  const destroyed = new Set();
  const lineOf = (node) => (node ? [node, ...lineOf(parents.get(node))] : []);
  const isAlive = (node) => !lineOf(node).some((holder) => destroyed.has(holder));
  const attach = (node, parent) => {
    editor.attach(node, parent);
    parents.set(node, parent);
    return node;
  };
  const add = (node, parent?, reach = 40) =>
    Object.assign(attach(node, parent), { x: around(reach), y: around(reach) });

  const outer = add(editor.group());
  const holders = [outer, add(editor.group(), outer)];
  const anyHolder = () => pick([undefined, undefined, ...holders.filter(isAlive)]);
  const [units, hulls, guns] = [[], [], []];
  const addUnit = (node, options) => {
    units.push(node);
    return gunnery.addBody(node, { health: 1e6, ...options });
  };
  const addGun = (node, options?) => {
    guns.push(node);
    return gunnery.addTurret(node, { ...GUN, ...options });
  };
  const addTank = (team: string) => {
    const hull = add(editor.group(), anyHolder(), 400);
    for (const parent of [hull, add(editor.group(), hull)]) add(picture(), parent);
    const gun = add(editor.picture(0), hull);
    hulls.push(hull);
    addUnit(hull, { team, filter: (child) => child !== gun || team === "red" });
    addGun(gun);
  };
  const loose = (node) => add(node, anyHolder(), 400);
  const spawns = [
    addTank,
    (team) => addUnit(loose(picture()), { team }),
    (team) => addUnit(loose(editor.picture(0)), { team, shape: circle(20) }),
    (team) => addGun(loose(editor.picture(0)), { team }),
    (team) => addGun(loose(editor.picture(0)), { mount: addUnit(loose(picture()), { team }) }),
    (team) => {
      const tower = loose(editor.picture(0));
      addUnit(tower, { team });
      addGun(tower);
    },
  ];
  for (const [index, spawn] of [...spawns, addTank].entries()) spawn(index % 2 ? "red" : "blue");

  let snapshot = world.snapshot();
  const withBody = (edit) => (node) => gunnery.bodyOf(node) !== undefined && void edit(gunnery.bodyOf(node));
  const withTurret = (edit) => (node) => gunnery.turretOf(node) !== undefined && void edit(gunnery.turretOf(node));
  const edits = {
    move: (node) => nudge(node, pick(["x", "y"]), pick([0.5, -3, 150, -150])),
    turn: (node) => Object.assign(node, { rotation: pick([0, around(3)]) }),
    scale: (node) => editor.setScale(node, pick([1, -1, 2, between(0.6, 1.5)]), pick([1, 1, 2, -1])),
    collapse: (node) => canCollapse && editor.setScale(node, 0, 0),
    hide: (node) => editor.setVisible(node, false),
    detach: (node) => editor.detach(node),
    "bring everything back"() {
      for (const node of [...parents.keys()].filter(isAlive)) {
        if (chance(0.5)) editor.setScale(node, 1, 1);
        editor.setVisible(node, true);
        attach(node, parents.get(node));
      }
    },
    reparent(node) {
      if (holders.includes(node)) return false;
      const isFree = units.includes(node) || (guns.includes(node) && chance(0.5));
      const parent = isFree ? anyHolder() : pick(hulls.filter(isAlive));
      editor.detach(node);
      attach(node, parent);
    },
    "add a child": (node) => hulls.includes(node) && add(picture(), node),
    destroy(node) {
      if (holders.includes(node)) return false;
      destroyed.add(node);
      node.destroy({ children: true });
    },
    spawn: () => pick(spawns)(pick(["red", "blue"])),
    "add or remove a part"(node) {
      if (units.includes(node) || !lineOf(node).some((holder) => hulls.includes(holder))) return false;
      if (gunnery.bodyOf(node)) gunnery.bodyOf(node).remove();
      else gunnery.addBody(node, { shape: circle(9) });
    },
    "set a layer": withBody((body) => Object.assign(body, { layer: pick([1, 2]) })),
    "disable a body": withBody((body) => Object.assign(body, { enabled: !body.enabled })),
    aim: withTurret((turret) => turret.aimAt({ x: around(400), y: around(400) })),
    "move a turret": withTurret((turret) => turret.set({ position: { x: around(40), y: around(40) } })),
    "remove a gun": withTurret((turret) => turret.remove()),
    "change the step": () => Object.assign(gunnery, { fixedStep: pick([undefined, undefined, 0.007, 0.03]) }),
    snapshot() {
      snapshot = world.snapshot();
    },
    restore: () => gunnery.restore(snapshot),
    ...ownEdits,
  };

  let events = [];
  gunnery.on("afterStep", (_, ofStep) => events.push(...ofStep));
  return {
    /** Makes one edit, or tries to, and returns its name. */
    edit() {
      const name = pick(Object.keys(edits));
      const nodes = [...parents.keys()].filter(isAlive);
      const first = whole(0, nodes.length - 1);
      const index = nodes.findIndex((_, tries) => edits[name](nodes[(first + tries) % nodes.length]) !== false);
      return index < 0 ? `no ${name}` : `${name} ${(first + index) % nodes.length}`;
    },
    /** Mostly short, but sometimes long enough for a body that has stopped to be skipped. */
    frames: () => pick([0, 1, 1, 2, 2, 3, 20]),
    /** Plays one frame, and returns all that the game can see of it. */
    step() {
      events = [];
      step();
      return {
        bodies: [...world.bodies].map(stateOfBody),
        turrets: [...world.turrets].map(stateOfTurret),
        guns: guns.filter(isAlive).map(({ x, y, rotation }) => ({ x, y, heading: headingOf(rotation) })),
        events: events.map(({ type, time, body, turret, point, position }) => {
          return { type, time, body: body?.id, turret: turret?.id, place: point ?? position };
        }),
      };
    },
  };
}

/** Angles that are a whole turn apart have the same heading. */
const headingOf = (angle: number) => [Math.cos(angle), Math.sin(angle)];

function stateOfBody({ id, parent, enabled, layer, health, position, velocity, rotation, mirrored, shape }) {
  const { min, max } = shape.geometry;
  return {
    ...{ id, parent: parent?.id, enabled, layer, health, position, velocity, mirrored },
    ...{ heading: headingOf(rotation), extent: [min.x, min.y, max.x, max.y], corners: shape.outlines().flat().length },
  };
}

function stateOfTurret({ id, mount, enabled, status, target, position, angle }) {
  return { id, mount: mount?.id, enabled, status, target: target?.id, position, heading: headingOf(angle) };
}

/** Plays a game to its end, and returns the state after each frame, with the edits so far. */
function record<Node>(stage: Stage<Node>, seed: number) {
  const game = gameOn(stage, seed);
  const edits: string[] = [];
  const frames = [];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      edits.push(game.edit());
      for (let left = game.frames(); left > 0; left--) frames.push({ round, state: game.step() });
    }
  } catch (error) {
    throw new Error(`seed ${seed}, after ${edits.slice(-6).join(", ")}: ${error.stack}`);
  }
  return { edits, frames };
}

/** Describes the first place where two values differ, if they do. */
function differenceOf(first, second): string | undefined {
  if (first === second || (typeof first === "number" && Math.abs(first - second) < TOLERANCE)) return undefined;
  if (typeof first !== "object" || typeof second !== "object") return ` is ${JSON.stringify([first, second])}`;
  for (const key of Object.keys({ ...first, ...second })) {
    const difference = differenceOf(first[key], second[key]);
    if (difference) return `.${key}${difference}`;
  }
}

/** Plays each seed's game twice, the second time with watches that never hold, and lists the games that differ. */
export function compareWatches<Node>(newStage: () => Stage<Node>, firstSeed: number, lastSeed: number) {
  const { holds } = NodeWatch.prototype;
  const result = { differences: [] as string[], hits: 0, refusedWatches: 0 };
  const neverHolds = () => {
    result.refusedWatches++;
    return false;
  };
  for (let seed = firstSeed; seed <= lastSeed; seed++) {
    const watched = record(newStage(), seed);
    NodeWatch.prototype.holds = neverHolds;
    let unwatched: typeof watched;
    try {
      unwatched = record(newStage(), seed);
    } finally {
      NodeWatch.prototype.holds = holds;
    }
    for (const [index, { round, state }] of watched.frames.entries()) {
      result.hits += state.events.filter(({ type }) => type === "hit").length;
      const difference = differenceOf(state, unwatched.frames[index]?.state);
      if (!difference) continue;
      const edits = watched.edits.slice(0, round + 1).slice(-6);
      result.differences.push(`seed ${seed}, frame ${index}: state${difference} after ${edits.join(", ")}`);
      break;
    }
  }
  return result;
}
