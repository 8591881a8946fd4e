// Two tanks drive past a gun in a village. Run it with `npm run example`.
import { type Body, box, circle, degToRad, type Vector, World } from "gunnery/2d";

interface Unit {
  readonly name: string;
}

const world = new World<Unit>({ seed: 7 });
const place = ({ x, y }: Vector): string => `(${x.toFixed(0)}, ${y.toFixed(0)})`;

function addUnit(name: string, team: string, position: Vector, isTank: boolean): Body<Unit> {
  const mount = world.addBody({ shape: isTank ? box(48, 32) : circle(20), position, team, health: 4, data: { name } });
  world.addTurret({
    mount,
    barrelLength: 30,
    reload: isTank ? 2.5 : 1,
    spread: degToRad(1.5),
    shell: { speed: 1200, radius: 1 },
  });
  return mount;
}

for (const x of [-150, 120]) {
  world.addBody({ shape: box(120, 60), position: { x, y: 150 }, data: { name: "a house" } });
}
const gun = addUnit("the gun", "red", { x: 0, y: 0 }, false);
const tanks = [
  addUnit("tank 1", "blue", { x: -400, y: 300 }, true),
  addUnit("tank 2", "blue", { x: -520, y: 380 }, true),
];

while (world.time < 30 && !gun.removed && tanks.some((tank) => !tank.removed)) {
  for (const tank of tanks) if (!tank.removed) tank.moveTo({ x: tank.position.x + 1, y: tank.position.y });
  for (const event of world.step(1 / 60)) {
    const when = `${event.time.toFixed(2).padStart(5)} s  ${event.owner?.data.name}`;
    if (event.type === "fire") console.log(`${when} fires from ${place(event.position)}`);
    if (event.type !== "hit") continue;
    console.log(`${when} ${event.killed ? "destroys" : "hits"} ${event.body.data.name} at ${place(event.point)}`);
    if (event.killed) event.body.remove();
  }
}
