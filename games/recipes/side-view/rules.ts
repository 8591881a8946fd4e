import type { Turret, Vector } from "gunnery/2d";
import type { GunOptions, SceneObject } from "gunnery/phaser";
import type Phaser from "phaser";

export type Round = "bullet" | "grenade" | "spit" | "spore";
export type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
export type Gun = Turret<SceneObject, Round>;

/** # is earth, X is rock and = is a plank. The hero starts at @, hoppers at h and pods at p. */
export const MAP = [
  "                                                                                ",
  "                                                     p                      p   ",
  "                                                   =====                  ===== ",
  "                h                                                               ",
  "            ======                             h           h                    ",
  "                              h             ======       =====        ##        ",
  "                            #####                               ====  ##        ",
  "      =====      ====     #########                                   ##        ",
  "                         ###########     =====              h        ###        ",
  "                        ####      ###                  h  #####      ###  h  p  ",
  "   @       ###      h ######      ###               ############## h ###########",
  "############################   p  #####   h    h  ##############################",
  "################################################################################",
  "################################################################################",
  "################################################################################",
  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX",
];
export const TILE = 24;
export const [WIDTH, HEIGHT] = [MAP[0].length * TILE, MAP.length * TILE];
export const [GRASS, EARTH, ROCK, PLANK] = [0, 1, 2, 3];
export const GRAVITY = { x: 0, y: 1400 };
export const HEALTH = { hero: 100, hopper: 30, pod: 70 };
export const SPLASH = 70;
/** Hoppers have a layer of their own, so that the grenade's preview can leave them out. */
export const LAYERS = { hero: 1, pod: 1, hopper: 2 };
/** The farthest that a hopper can get while a grenade flies, with its own size. */
export const HOPPER_REACH = 210;

// An arc is relative to the mount, so it is ahead whichever way the sprite faces.
const AHEAD = { from: -1.2, to: 1.2 };
// What is thrown falls at half the pace of those who jump, and feels the wind.
const THROWN = { gravityScale: 0.5, drag: 0.001, radius: 4, friendlyFire: false };
const BOUNCY = { bounce: Infinity, restitution: 0.3, friction: 1.5, lifetime: 1.3 };

export const GUNS = {
  rifle: {
    shell: { data: "bullet", speed: 800, gravityScale: 0, radius: 2, lifetime: 0.4, damage: 5 },
    ...{ arc: AHEAD, range: 230, reload: 0.22, turnRate: 9, barrelLength: 24, spread: 0.03 },
  },
  launcher: {
    shell: { data: "grenade", speed: 520, ...THROWN, ...BOUNCY, damage: 75, splash: SPLASH },
    ...{ reload: 1, turnRate: Infinity, barrelLength: 18 },
  },
  snout: {
    shell: { data: "spit", speed: 400, gravityScale: 0.2, radius: 4, friendlyFire: false, damage: 7 },
    ...{ arc: AHEAD, range: 310, reload: 1.6, turnRate: 4, barrelLength: 18, spread: 0.05 },
  },
  stalk: {
    // It throws no harder than it must.
    shell: { data: "spore", minSpeed: 200, speed: 680, ...THROWN, damage: 20, splash: SPLASH },
    ...{ lob: true, range: 460, reload: 3, turnRate: 2, barrelLength: 24, angle: -Math.PI / 2 },
  },
} satisfies Record<string, GunOptions<SceneObject, Round>>;

export function placesOf(mark: string): Vector[] {
  return MAP.flatMap((row, y) =>
    [...row].flatMap((at, x) => (at === mark ? [{ x: (x + 0.5) * TILE, y: y * TILE }] : [])),
  );
}
