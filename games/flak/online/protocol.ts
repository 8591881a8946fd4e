import { type SchemaType, schema, t } from "@colyseus/schema";

/** Steps of the battle, and inputs from each player, in a second. */
export const TICK_RATE = 30;
export const TICK = 1 / TICK_RATE;
/** How long a dropped player's tank is kept. */
export const RECONNECT_SECONDS = 20;
export const MAX_NAME_LENGTH = 16;
/** A client stops sending when this many of its inputs are unacknowledged, so that a stall never ends in a flood. */
export const MAX_PENDING_INPUTS = 30;
/** The WebSocket close codes with which a room removes a player. `replaced` is by a newer connection of the same tab. */
export const KICK_CODES = { invalidInput: 4100, idle: 4101, replaced: 4102 } as const;
/** In place of the index of a unit. */
export const NO_UNIT = -1;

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
    /** The player has pressed "Start the battle" or "Play again". */
    isReady: t.boolean().default(false),
    /** Time in a menu does not count as idling. */
    isInMenu: t.boolean().default(false),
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
    /** The unit at which this one, when a bot aims it, has a clear shot. */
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
    /** Empty while a bot has the seat. */
    session: t.string().default(""),
    name: t.string().default(""),
    isAway: t.boolean().default(false),
    /** The one player who can start a private room's first battle. */
    isHost: t.boolean().default(false),
    isReady: t.boolean().default(false),
    /** These are the present occupant's own, not the tank's. */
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
    /** Its unit's count of `shots`, by which a client recognises a shot that it predicted. A bot's is 0. */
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
    /** Seconds that the room has simulated, and how many had passed when this battle began and when it ended. */
    time: t.float64().default(0),
    startedAt: t.float64().default(0),
    endedAt: t.float64().default(0),
    /** The tanks stand at their starts until the host begins the battle. */
    isWaiting: t.boolean().default(false),
    isOver: t.boolean().default(false),
    /** The server is restarting, so this battle is the room's last. */
    isClosing: t.boolean().default(false),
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
