import type { ROW_SIZE } from "../bodies/body-table.js";
import type { Scene } from "../bodies/scene.js";
import type { Teams } from "../bodies/teams.js";
import type { DataKeys } from "../codecs/codecs.js";
import type { Air } from "../flight/flight-model.js";
import type { ShellSystem } from "../shells/shell-system.js";
import type { ShellStore } from "../shells/store.js";
import type { Gun } from "../turrets/gun.js";
import type { Engine } from "./engine.js";
import type { Registry } from "./registry.js";

// Every public field of the objects that make up a world is named here, as state or as something else. A new one is a
// compile error until it is. State must be kept by `capture` in snapshot.ts, and by `saveWorld` and `loadWorld`.
// The tables in src/saving do the same for the fields of a body, of a shell and of a gun's state.

/** Compiles only if there are no such keys, and otherwise names them. */
type None<Keys extends never> = Keys;

/** `Others` are parts that are listed in their turn, caches, and what is worked out from the state or lasts only a step. */
type Unlisted<Class, State extends keyof Class, Others extends keyof Class = never> = Exclude<
  DataKeys<Class>,
  State | Others
>;

type EngineParts = "space" | "scene" | "flightModel" | "forecaster" | "registry" | "shellSystem" | "turretSystem";
type SceneState =
  | "table"
  | "bodies"
  | "turretFrames"
  | "history"
  | "versions"
  | "active"
  | "lastId"
  | "start"
  | "end"
  | "stepEnd"
  | "teamBodyEditedAt";
type SceneOthers = "teams" | "broadPhase" | "present" | "callbacks" | "maps" | "destructibleCount" | "movedByEngine";
type GunOthers = "handle" | "turnedAt" | "barrelBlocker" | "team" | "isActive" | "readyAt" | "isHurried";

export type EveryFieldIsListed = [
  None<Unlisted<Engine, "seed" | "resolveHit" | "undelivered" | "missingFunctions", EngineParts | "scratch" | "work">>,
  None<Unlisted<Scene, SceneState, SceneOthers>>,
  None<Unlisted<Teams, "alliances">>,
  None<Unlisted<Air, "gravity" | "wind">>,
  None<Unlisted<Registry, "guns" | "lastGunId", "revision" | "bodies" | "turrets" | "list">>,
  None<Unlisted<Gun, "id" | "spec" | "state" | "turretFrame" | "removed", GunOthers>>,
  None<Unlisted<ShellSystem, "late" | "shellBodies", "store" | "queue" | "largestSplash">>,
  None<Unlisted<ShellStore, "pages" | "length" | "lastId", "gravity" | "start" | "end" | "masks" | "count">>,
  // A body's row has grown if this fails. A snapshot copies all of it, but `describeBody` saves it column by column.
  None<Exclude<typeof ROW_SIZE, 58>>,
];
