// What every 2D adapter's entry point offers.
export * from "../exports.js";
export type * from "./types.js";
