import type { HitQuery, Ruling } from "gunnery/3d";
import { Vector3 } from "three";
import type { Charge } from "./armament.js";
import { type Thing, Unit } from "./unit.js";

/** A gun house has its thick plate in front. A shell from within 45° of the barrel does this share of its damage. */
const FACE_SHARE = 0.5;

/** Plating stops flak altogether, and a gun house is hardest to hurt from where it points. */
export function resolveArmour({ body, velocity, damage, data, cause }: HitQuery<Thing, Charge>): Ruling | undefined {
  if (cause === "splash" || !(body.data instanceof Unit)) return undefined;
  if (data.kind === "flak") return { damage: 0 };
  const gun = body.data.mountOf(body)?.gun;
  const isOnFace = gun && new Vector3().copy(velocity).normalize().dot(gun.direction) < -Math.SQRT1_2;
  return isOnFace ? { damage: FACE_SHARE * damage } : undefined;
}
