import { box, World } from "gunnery/2d";

const world = new World();
world.addBody({ shape: box(40, 120), position: { x: 200, y: -55 } }); // a house hides the tank's centre
const tank = world.addBody({ shape: box(48, 32), position: { x: 400, y: 0 }, team: "blue" });
world.addTurret({ team: "red", reload: 1.5, shell: { speed: 3000, radius: 1 } });

for (let frame = 1; frame <= 120; frame++) {
  tank.moveTo({ x: 400 + frame, y: 0 }); // your game moves things; gunnery aims, fires and flies the shells
  for (const event of world.step(1 / 60)) {
    if (event.type === "hit" && event.body === tank) console.log("Hit on its corner at", event.localPoint);
  }
}
