/** The long waves that lift ships. The sea's shader is written from the same list, so hulls sit in what is drawn. */
export const SWELL = [
  { length: 170, height: 0.95, bearing: 0.5, speed: 13 },
  { length: 96, height: 0.55, bearing: 1.7, speed: 10 },
  { length: 57, height: 0.28, bearing: -0.6, speed: 8 },
].map(({ length, height, bearing, speed }) => {
  const wavenumber = (2 * Math.PI) / length;
  return { height, kx: wavenumber * Math.cos(bearing), kz: wavenumber * Math.sin(bearing), rate: wavenumber * speed };
});

export function swellHeight(x: number, z: number, time: number): number {
  let sum = 0;
  for (const { height, kx, kz, rate } of SWELL) sum += height * Math.sin(kx * x + kz * z - rate * time);
  return sum;
}
