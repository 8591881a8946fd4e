import { type SchemaType, schema, t } from "@colyseus/schema";

export const ROOM = "flak";
/** Steps of the battle, and inputs from each player, in a second. */
export const TICK_RATE = 30;
export const TICK = 1 / TICK_RATE;
/** Seconds for which a dropped player's tank is kept. */
export const RECONNECT_SECONDS = 20;
export const MAX_NAME_LENGTH = 16;
/** A client stops sending when so many of its inputs are unanswered, so that a stall never ends in a flood. */
export const MAX_PENDING_INPUTS = 30;
/** The WebSocket close code for a client that broke the rules. */
export const EXPELLED = 4100;
/** And for a player who has neither driven nor fired for too long. */
export const IDLE = 4101;
/** In place of the index of a unit. */
export const NO_UNIT = -1;

export interface JoinOptions {
  name: string;
  /** A new room is found only by its link. */
  isPrivate?: boolean;
}

/** All that a client ever sends, once for each tick. */
export const Controls = schema(
  {
    moveX: t.float32().default(0),
    moveY: t.float32().default(0),
    /** From the tank to the point aimed at. */
    aimX: t.float32().default(0),
    aimY: t.float32().default(0),
    fire: t.boolean().default(false),
    /** An index of `PLAYER_ROUNDS`. */
    round: t.uint8().default(0),
    isReady: t.boolean().default(false),
  },
  "Controls",
);
export type Controls = SchemaType<typeof Controls>;

export const UnitState = schema(
  {
    x: t.float32().default(0),
    y: t.float32().default(0),
    angle: t.float32().default(0),
    speed: t.float32().default(0),
    gunAngle: t.float32().default(0),
    reloadLeft: t.float32().default(0),
    health: t.uint8().default(0),
    ricochet: t.uint16().default(0),
    mortar: t.uint16().default(0),
    /** How many shots players have fired from it in this battle. */
    shots: t.uint16().default(0),
    /** The unit that the computer has a clear shot at with it. */
    target: t.int8().default(NO_UNIT),
  },
  "UnitState",
);
export type UnitState = SchemaType<typeof UnitState>;

export const SeatState = schema(
  {
    unit: t.uint8().default(0),
    /** 0 for the west, 1 for the east. */
    side: t.uint8().default(0),
    /** Empty while a bot has it. */
    session: t.string().default(""),
    name: t.string().default(""),
    isAway: t.boolean().default(false),
    isReady: t.boolean().default(false),
    kills: t.uint8().default(0),
    losses: t.uint8().default(0),
  },
  "SeatState",
);
export type SeatState = SchemaType<typeof SeatState>;

/** A fire event, and then how its shell ended. Nothing is sent of the flight between. */
export const ShotState = schema(
  {
    by: t.uint8().default(0),
    /** Its unit's count of `shots`, by which a player knows its own; 0 from the computer. */
    number: t.uint16().default(0),
    /** An index of `SHOT_SHELLS`. */
    shell: t.uint8().default(0),
    /** This and `endedAt` are seconds into the battle. */
    time: t.float32().default(0),
    x: t.float32().default(0),
    y: t.float32().default(0),
    vx: t.float32().default(0),
    vy: t.float32().default(0),
    lifetime: t.float32().default(0),
    /** 0 while it flies. */
    endedAt: t.float32().default(0),
    /** The first unit that it hit. */
    struck: t.int8().default(NO_UNIT),
  },
  "ShotState",
);
export type ShotState = SchemaType<typeof ShotState>;

export const RoomState = schema(
  {
    /** Seconds that the room has simulated, and how many of them had passed when this battle began. */
    time: t.float64().default(0),
    startedAt: t.float64().default(0),
    isOver: t.boolean().default(false),
    score: t.array("uint8"),
    seats: t.array(SeatState),
    /** In the map's order. */
    units: t.array(UnitState),
    /** Whether each of the map's crates is there. */
    crates: t.array("boolean"),
    /** The tiles of wall that are down. */
    breaches: t.array("uint16"),
    shots: t.map(ShotState),
  },
  "RoomState",
);
export type RoomState = SchemaType<typeof RoomState>;
