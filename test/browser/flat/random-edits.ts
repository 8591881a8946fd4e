// Runs in the page: edits a scene at random, and holds the adapter's world against what the engine draws.
import { seeded } from "../../support/random.js";

/** The few things that the edits need of an engine. */
export interface Editor<Node> {
  group(): Node;
  picture(kind: number): Node;
  /** Gives a picture other contents, without replacing it. */
  redraw(picture: Node, kind: number): void;
  /** `parent` is a group, or `undefined` for the scene. */
  attach(node: Node, parent: Node | undefined): void;
  detach(node: Node): void;
  setVisible(node: Node, visible: boolean): void;
  setScale(node: Node, x: number, y: number): void;
  /** By the engine's own transforms: whether a picture covers a point of the world. */
  covers(picture: Node, point: { x: number; y: number }): boolean;
}

interface Item<Node> {
  node: Node;
  parent: Item<Node> | undefined;
  isGroup: boolean;
  isArt: boolean;
  isVisible: boolean;
  isAttached: boolean;
}

export function editAtRandom<Node>(editor: Editor<Node>, gunnery, step: () => void, seed: number, rounds: number) {
  const { between, pick, whole, chance } = seeded(seed);
  const kind = () => whole(0, 59);
  const items: Item<Node>[] = [];
  const lineOf = (item?: Item<Node>): Item<Node>[] => (item ? [item, ...lineOf(item.parent)] : []);
  const isDrawn = (item: Item<Node>) => lineOf(item).every(({ isVisible, isAttached }) => isVisible && isAttached);
  const add = (parent: Item<Node> | undefined, isGroup: boolean, x: number, y: number, isArt = true) => {
    const node = Object.assign(isGroup ? editor.group() : editor.picture(kind()), { x, y });
    editor.attach(node, parent?.node);
    items.push({ node, parent, isGroup, isArt, isVisible: true, isAttached: true });
    return items.at(-1);
  };
  const setVisible = (item: Item<Node>, isVisible: boolean) => {
    item.isVisible = isVisible;
    editor.setVisible(item.node, isVisible);
  };

  const roots = [0, 1, 2].map((index) => add(undefined, true, 600 * index, 0));
  for (const root of roots) {
    const arm = add(root, true, between(-40, 40), between(-40, 40));
    for (const parent of [root, root, arm, arm]) add(parent, false, between(-60, 60), between(-60, 60));
    setVisible(items.at(-1), false);
    gunnery.addBody(root.node);
  }

  const pictures = () => items.filter(({ isGroup, isArt, isAttached }) => !isGroup && isArt && isAttached);
  const within = () => items.filter(({ parent, isArt }) => parent && isArt);
  const edits: Record<string, () => unknown> = {
    hide: () => setVisible(pick(within()), false),
    show: () => setVisible(pick(within()), true),
    remove() {
      const item = pick([...within(), ...roots]);
      if (item.isAttached) editor.detach(item.node);
      item.isAttached = false;
    },
    putBack() {
      for (const item of items.filter(({ isAttached }) => !isAttached && chance(0.7))) {
        editor.attach(item.node, item.parent?.node);
        item.isAttached = true;
      }
    },
    swap() {
      const old = pick(pictures().filter(isDrawn));
      if (!old) return;
      editor.detach(old.node);
      items.splice(items.indexOf(old), 1);
      add(old.parent, false, old.node.x, old.node.y);
    },
    decorate() {
      const parent = pick(pictures().filter(isDrawn))?.parent;
      // Far from all art, so that it replaces none.
      if (parent) add(parent, false, 0, pick([-220, 220]), false);
    },
    reparent() {
      const item = pick(pictures());
      if (!item) return;
      item.parent = pick(items.filter((other) => other.isGroup && lineOf(other).at(-1) === lineOf(item).at(-1)));
      editor.attach(item.node, item.parent.node);
    },
    scale: () =>
      editor.setScale(pick([...within(), ...roots]).node, pick([-1, 1]) * between(0.7, 1.3), between(0.7, 1.3)),
    turn: () => Object.assign(pick([...within(), ...roots]).node, { rotation: between(-3, 3) }),
    move: () => Object.assign(pick(within()).node, { x: between(-60, 60), y: between(-60, 60) }),
    redraw: () => pictures().length > 0 && editor.redraw(pick(pictures()).node, kind()),
  };

  const log: string[] = [];
  const result = { hits: 0, misses: 0, decorations: 0, wrong: [] as string[] };
  for (let round = 0; round < rounds && result.wrong.length === 0; round++) {
    log.push(pick(Object.keys(edits)));
    edits[log.at(-1)]();
    step();
    const drawn = items.filter((item) => !item.isGroup && isDrawn(item));
    for (let probe = 0; probe < 60; probe++) {
      const reach = probe % 3 === 0 ? 260 : 90;
      const point = { x: pick(roots).node.x + between(-reach, reach), y: between(-reach, reach) };
      const coveredBy = (x: number, y: number) =>
        drawn.filter(({ node }) => editor.covers(node, { x: point.x + x, y: point.y + y }));
      // Curves become polygons, so points on an edge are left out.
      const around = [
        [0, 0],
        [0.4, 0],
        [-0.4, 0],
        [0, 0.4],
        [0, -0.4],
      ].map(([x, y]) => coveredBy(x, y).some(({ isArt }) => isArt));
      if (around.some((isSolid) => isSolid !== around[0])) continue;
      const hit = gunnery.world.cast({ from: point, to: { x: point.x + 0.01, y: point.y } });
      result[around[0] ? "hits" : "misses"]++;
      if (!around[0] && coveredBy(0, 0).length > 0) result.decorations++;
      if (Boolean(hit) !== around[0])
        result.wrong.push(`seed ${seed}: ${hit ? "false hit" : "miss"} after ${log.slice(-6)}`);
    }
  }
  return result;
}
