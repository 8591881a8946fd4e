/**
 * What has no dimension: angle helpers and shared types.
 * @module gunnery
 */
export { angleDelta, degToRad, radToDeg, turnToward } from "./world/angle-helpers.js";
export type { Arc, Burst, ElevationLimits, ShellOptions, Team, TurretShell, TurretStatus } from "./world/options.js";
