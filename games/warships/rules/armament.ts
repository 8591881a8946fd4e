import { degToRad } from "gunnery";
import { type Body, sphere, type TurretOptions } from "gunnery/3d";

export const LAYERS = { units: 1, land: 2, sea: 4, missiles: 8 };

/** What a gun fires. A bomb falls steeply from behind cover, a missile homes, and flak shoots missiles down. */
export interface Charge {
  kind: "shell" | "bomb" | "missile" | "flak";
  /** The size of its flash and its splash; 1 for a destroyer's. */
  calibre: number;
  damage: number;
  /** How far its burst reaches past where it lands, in metres. */
  splash?: number;
}

export interface Armament {
  charge: Charge;
  /** What it takes to knock out one of its mounts. */
  health: number;
  /** Each barrel's offset to the side, in metres. A salvo fires them all. */
  barrels: readonly number[];
  barrelLength: number;
  speed: number;
  range: number;
  minRange?: number;
  reload: number;
  /** Degrees a second, and degrees each way. */
  turnRate: number;
  spread: number;
  /** Each mount's arc in degrees, as its middle and its reach each way. Without them, mounts turn all round. */
  arcs?: readonly (readonly [middle: number, reach: number])[];
}

interface Drill {
  lob?: boolean;
  priority?: (body: Pick<Body, "shell">) => number;
  /** Seconds between the barrels of one salvo. */
  ripple: number;
  /** In degrees. */
  highest: number;
  lowest?: number;
  shell?: Partial<TurretOptions<never, Charge>["shell"]>;
}

/** How the guns for each kind of charge differ. */
const DRILLS: Record<Charge["kind"], Drill> = {
  shell: { ripple: 0.09, highest: 45 },
  bomb: { ripple: 0.09, highest: 88, lob: true },
  missile: {
    ripple: 0.8,
    // More than the spread, or a missile that leaves low could meet the sea before it has turned.
    lowest: 3,
    highest: 45,
    shell: {
      gravityScale: 0,
      homing: { turnRate: 0.5 },
      body: { shape: sphere(1.5), health: 3, layer: LAYERS.missiles },
    },
  },
  flak: {
    ripple: 0.09,
    highest: 85,
    priority: (body) => (body.shell ? 0 : -Infinity),
    shell: { gravityScale: 0, fuse: 2, lifetime: 1, mask: LAYERS.units | LAYERS.land | LAYERS.sea | LAYERS.missiles },
  },
};

export function gunOptions<BodyData>(armament: Armament, index: number): TurretOptions<BodyData, Charge> {
  const { charge, barrels, barrelLength, speed, range, minRange, reload, turnRate, spread, arcs } = armament;
  const { ripple, highest, lowest = -12, shell, ...rest } = DRILLS[charge.kind];
  const arc = arcs?.[index];
  return {
    arc: arc && { from: degToRad(arc[0] - arc[1]), to: degToRad(arc[0] + arc[1]) },
    turnRate: degToRad(turnRate),
    elevationLimits: { min: degToRad(lowest), max: degToRad(highest) },
    spread: degToRad(spread),
    burst: { count: barrels.length, interval: ripple },
    waitForAim: true,
    barrels,
    barrelLength,
    range,
    minRange,
    reload,
    ...rest,
    shell: {
      speed,
      radius: 0.5 * charge.calibre,
      damage: charge.damage,
      splash: charge.splash,
      friendlyFire: false,
      mask: ~LAYERS.missiles,
      data: charge,
      ...shell,
    },
  };
}
