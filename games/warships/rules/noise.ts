import { MathUtils } from "three";

/** A number from 0 to 1 that depends only on two integers. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x3c6ef372, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth hills from 0 to 1, about one unit across, that repeat every `period` units. */
export function noise(x: number, y: number, period: number = 4096): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = MathUtils.smoothstep(x - column, 0, 1);
  const corner = (right: number, down: number): number => hash((column + right) % period, (row + down) % period);
  return MathUtils.lerp(
    MathUtils.lerp(corner(0, 0), corner(1, 0), across),
    MathUtils.lerp(corner(0, 1), corner(1, 1), across),
    MathUtils.smoothstep(y - row, 0, 1),
  );
}
