// What every adapter's entry point offers.
export type { BindOptions } from "./adapter.js";
export { OVERLAY_COLORS } from "./style.js";
export type { WithStruck } from "./types.js";
