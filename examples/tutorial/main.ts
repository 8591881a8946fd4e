// #region world
import { box, circle, type Vector, World } from "gunnery/2d";

const world = new World();

const turret = world.addTurret({
  position: { x: 100, y: 225 },
  team: "red",
  barrelLength: 40,
  reload: 0.5,
  shell: { speed: 600, damage: 10 },
});

const player = world.addBody({
  shape: circle(20),
  position: { x: 650, y: 80 },
  team: "blue",
  health: 100,
});
// #endregion world

// #region drawing
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;

function drawLine(points: readonly Vector[], colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

function draw(): void {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const body of world.bodies) {
    for (const outline of body.shape.outlines()) {
      const points = outline.map((point) => body.toWorld(point));
      drawLine(points, body === player ? "blue" : "black", 3);
    }
  }

  drawLine([turret.position, turret.muzzle], "red", 10);
  pen.fillStyle = "red";
  pen.fillRect(turret.position.x - 16, turret.position.y - 16, 32, 32);

  pen.fillStyle = "black";
  world.shells.forEach(({ position }) => {
    pen.fillRect(position.x - 3, position.y - 3, 6, 6);
  });
  pen.font = "18px sans-serif";
  pen.fillText(`Health: ${player.health}. Turret: ${turret.status}.`, 16, 30);
}

draw();
// #endregion drawing

// #region loop
let lastTime: number | undefined;

function frame(time: number): void {
  // The limit stops the game from leaping ahead when its tab has been hidden.
  const seconds = Math.min((time - (lastTime ?? time)) / 1000, 0.1);
  lastTime = time;

  for (const event of world.step(seconds)) {
    if (event.type === "hit" && event.killed) {
      player.teleport({ x: 650, y: 80 });
      player.health = 100;
    }
  }
  draw();
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
// #endregion loop

// #region player
canvas.addEventListener("pointermove", (event) => {
  player.moveTo({ x: event.offsetX, y: event.offsetY });
});

world.addBody({ shape: box(40, 120), position: { x: 400, y: 260 } });
// #endregion player
