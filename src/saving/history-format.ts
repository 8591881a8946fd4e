import { LAST_VELOCITY, POSITION } from "../bodies/body-table.js";
import { byId, Collider } from "../bodies/collider.js";
import { History } from "../bodies/history.js";
import { copyOf, HistoryFrame } from "../bodies/history-frame.js";
import {
  bodyPlace,
  fields,
  flag,
  HUGE,
  list,
  mapped,
  number,
  optional,
  quaternion,
  shapePlace,
  team,
  usually,
  type ValueOf,
  vector,
  whole,
} from "../codecs/codecs.js";
import { Motion } from "../collision/motion.js";
import { Placement } from "../collision/placement.js";
import type { TileData, TileVersion } from "../collision/tile-data.js";
import { checkNumber, checkWhole, refuse } from "../input/checks.js";
import { DEEPEST_PART, LONGEST_HISTORY } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import { layer, oneWay } from "./body-format.js";

const MOTION = mapped(
  fields({
    position: vector(),
    orientation: quaternion,
    velocity: vector(),
    /** The axis, which in 2D is ±z too, and radians a second. */
    turn: optional(fields({ axis: list(number(-2, 2), 3, 3), rate: number(0, HUGE) })),
  }),
  ({ start, velocity, axis: { x, y, z }, turnRate: rate }: Motion) => ({
    ...start,
    velocity,
    turn: rate > 0 ? { axis: [x, y, z], rate } : undefined,
  }),
  ({ position, orientation, velocity, turn }) => {
    const motion = new Motion();
    motion.start.position.copy(position);
    motion.start.orientation.copy(orientation);
    motion.velocity.copy(velocity);
    if (turn) motion.axis.copy(new Vec().set(turn.axis[0], turn.axis[1], turn.axis[2]));
    motion.turnRate = turn?.rate ?? 0;
    return motion;
  },
);

/**
 * A body as it was in one frame. A turning part has one motion for each link of its chain. A body out of play has none.
 */
const PAST_BODY = fields({
  body: bodyPlace,
  shape: shapePlace,
  team: optional(team),
  layer,
  cover: usually(false, flag),
  oneWay,
  /** For a shell's body: the body that had fired it, whose other shells pass through it. */
  firedBy: optional(bodyPlace),
  /** What it had in the frame before. */
  lastVelocity: vector(),
  motions: list(MOTION, 0, DEEPEST_PART + 1),
});

export const HISTORY = fields({
  seconds: number(0, LONGEST_HISTORY),
  frames: list(
    fields({
      start: number(0, HUGE),
      end: number(0, HUGE),
      bodies: list(PAST_BODY),
      /** The tiles that were not as they are now. */
      edits: list(fields({ shape: shapePlace, tiles: list(whole()) })),
    }),
  ),
});

type SavedHistory = ValueOf<typeof HISTORY>;

export function describeHistory({ seconds, frames }: History, live: readonly Collider[]): SavedHistory {
  const describeFrame = (frame: HistoryFrame): SavedHistory["frames"][number] => {
    const { start, end, versions } = frame;
    const known = new Set([...frame.copies.keys(), ...frame.movers.bodies]);
    // Leave out a body that was out of play then and has since been removed.
    const copies = Array.from(known, (body) => frame.copyOf(body) as Collider)
      .filter((copy) => copy.kind !== "turretFrame" && (copy.inPlay || !copy.original.removed))
      .sort(byId);
    const shapes = new Set([...live, ...copies].map(({ shape }) => shape));
    const edits = [...shapes].flatMap((shape) => {
      const cells = shape.geometry.tiles;
      const version = cells && versions.get(cells);
      const tiles = cells && version ? cells.changedSince(version) : [];
      return tiles.length > 0 ? [{ shape, tiles }] : [];
    });
    const described = copies.map((copy) => ({
      ...copy,
      body: copy.original,
      firedBy: copy.firedBy instanceof Collider ? copy.firedBy : undefined,
      lastVelocity: copy.read(LAST_VELOCITY, new Vec()),
      motions: copy.inPlay ? (copy.motionChain ?? [copy.load(new Placement())]) : [],
    }));
    return { start, end, bodies: described, edits };
  };
  return { seconds, frames: frames.map(describeFrame) };
}

/** `versions` are those of the tile maps now. */
export function buildHistory(
  { seconds, frames }: SavedHistory,
  now: number,
  versions: HistoryFrame["versions"],
): History {
  const history = new History(seconds);
  history.frames = frames.map(({ start, end, bodies, edits }, index) => {
    const name = `load: history.frames[${index}]`;
    checkNumber(`${name}.end`, end, frames[index + 1]?.start ?? now, frames[index + 1]?.start ?? now);
    if (!(start < end)) refuse(`${name}.start`, "before its end", start);
    const then = new Map(versions);
    for (const { shape, tiles } of edits) {
      const cells = shape.geometry.tiles ?? refuse(`${name}.edits' shape`, "a tile map", shape.kind);
      then.set(cells, earlierVersion(`${name}.edits' tiles`, cells, tiles));
    }
    const frame = new HistoryFrame(start, end, then);
    for (const past of bodies) frame.copies.set(past.body, buildCopy(past, end - start));
    return frame;
  });
  return history;
}

function earlierVersion(name: string, cells: TileData, tiles: readonly number[]): TileVersion {
  const present = cells.version;
  for (const index of tiles) cells.set(checkWhole(name, index, 0, cells.values.length - 1), cells.values[index] ^ 1);
  const earlier = cells.version;
  cells.rewind(present);
  return earlier;
}

function buildCopy(
  { body, shape, motions, lastVelocity, ...traits }: ValueOf<typeof PAST_BODY>,
  duration: number,
): Collider {
  const copy = Object.assign(copyOf(body), traits, { inPlay: motions.length > 0 });
  const placement = new Placement().copy(motions[0] ?? new Motion());
  if (motions.length > 1) placement.follow(motions, duration);
  copy.setShape(shape);
  copy.writePose(POSITION, placement.start);
  copy.write(LAST_VELOCITY, lastVelocity);
  copy.setMotion(placement);
  return copy;
}
