// One seeded shot at one moving body, flown by the engine and judged by the reference.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { add, cross, dot, firstWithin, mul, shellAt, size, sub, toLocal, toWorld, unit } from "./reference.js";
import { anyPoint, toArray, toVector } from "./scenarios.js";

const STILL = [0, 0, 0];

function rotationAt(dimensions, { startAxis, startAngle, axis, turnRate }, time) {
  if (dimensions === 2) return startAngle + turnRate * time;
  const [first, firstW] = [mul(startAxis, Math.sin(startAngle / 2)), Math.cos(startAngle / 2)];
  const [second, secondW] = [mul(axis, Math.sin((turnRate * time) / 2)), Math.cos((turnRate * time) / 2)];
  const part = add(add(mul(first, secondW), mul(second, firstW)), cross(second, first));
  return { ...toVector(3, part), w: firstW * secondW - dot(first, second) };
}

function draw(random, dimensions, model, scale) {
  const duration = random.pick([1 / 60, 1 / 60, 1, 8]);
  const anyAxis = () => (dimensions === 2 ? [0, 0, 1] : unit(anyPoint(random, 3, 1)));
  // Eighths are exact, so that the scene is the same one when it is moved far from the origin.
  const snapped = (point) => point.map((value) => Math.round(value * 8) / 8);
  const body = {
    position: snapped(anyPoint(random, dimensions, 100)),
    velocity: mul(snapped(anyPoint(random, dimensions, scale * random.pick([0, 0.2, 5]))), 1 / duration),
    startAxis: anyAxis(),
    startAngle: random.pick([0, random.around(7)]),
    axis: anyAxis(),
    turnRate: (random.pick([0, 0, 0.05, 3.14]) * random.around(1)) / duration,
  };
  const gravity = anyPoint(random, dimensions, (scale * random.pick([0, 0, 1, 40])) / duration / duration);
  const radius = scale * random.pick([0, 0, 1e-5, 0.02, 0.2, 3]);

  // Aim to pass a chosen spot at a chosen time: anywhere, dead on a corner, just by one, or along an edge.
  const fastest = model.reach === Infinity ? [1e3] : [1e6, 1e10];
  const speed = random.pick([0, scale / duration, (4 * scale) / duration, (30 * scale) / duration, ...fastest]);
  const meeting = Math.min(duration * random.between(0.05, 0.95), 1e8 / speed);
  const style = random.pick(["anywhere", "anywhere", "corner", "graze", "edge"]);
  const edge = style === "edge" && model.pieces && random.pick(model.pieces);
  let spot =
    style === "anywhere"
      ? add(random.pick(model.corners), anyPoint(random, dimensions, scale))
      : random.pick(model.corners);
  let heading = unit(anyPoint(random, dimensions, 1));
  if (edge?.[1] && size(sub(edge[1], edge[0])) > 0) {
    spot = edge[0];
    heading = unit(sub(toWorld(body, edge[1], meeting), toWorld(body, edge[0], meeting)));
  }
  const aside = style === "graze" ? mul(unit(cross(heading, anyAxis())), radius + random.around(0.004)) : STILL;
  const velocity = sub(add(mul(heading, speed), body.velocity), mul(gravity, meeting));
  const position = sub(
    add(toWorld(body, spot, meeting), aside),
    shellAt({ position: STILL, velocity, gravity }, meeting),
  );
  return { duration, body, shot: { position, velocity, gravity, radius }, speed };
}

/** Returns "hit", "miss" or "undecided", or throws with what is wrong. */
export function runTrial(random, { shape, model, bare }, scale = 30) {
  const { dimensions } = shape;
  const { duration, body, shot, speed } = draw(random, dimensions, model, scale);
  const shift = random.chance(0.2) ? [1e8, -1e8, dimensions === 3 ? 1e8 : 0] : STILL;
  shot.position = sub(add(shot.position, shift), shift);
  const place = (point) => toVector(dimensions, add(point, shift));

  const world = new (dimensions === 2 ? flat : solid).World({ gravity: toVector(dimensions, shot.gravity) });
  world
    .addBody({ shape, position: place(body.position), rotation: rotationAt(dimensions, body, 0) })
    .moveTo(place(toWorld(body, STILL, duration)), rotationAt(dimensions, body, duration));
  world.fire({ position: place(shot.position), velocity: toVector(dimensions, shot.velocity), radius: shot.radius });
  const [hit] = world.step(duration);

  const check = (holds, fault) => {
    if (!holds) throw new Error(`${fault}: ${JSON.stringify({ duration, body, shot, shift, hit })}`);
  };
  if (bare && shot.radius === 0) {
    check(!hit, "hit a bare point");
    return "miss";
  }
  const rounding = 2e-14 * (size(shift) + size(shot.position) + 10 * scale + 1000);
  const isStraight = body.turnRate === 0 && size(shot.gravity) === 0;
  const tolerance = isStraight ? rounding : 0.001;
  const start = toLocal(body, shot.position, 0);
  const startGap = model.distance(start);
  if (model.contains(start) && startGap > rounding) {
    check(hit?.time === 0, "started inside, but did not hit at once");
    return "hit";
  }

  if (hit) {
    const position = sub(toArray(hit.position), shift);
    const point = sub(toArray(hit.point), shift);
    const gap = model.distance(toLocal(body, position, hit.time));
    check(size(sub(position, shellAt(shot, hit.time))) <= tolerance, "off its path");
    check(gap <= shot.radius + tolerance, "invented");
    check(model.distance(toArray(hit.localPoint)) <= tolerance, "point is off the surface");
    check(size(sub(toWorld(body, toArray(hit.localPoint), hit.time), point)) <= tolerance, "localPoint is not point");
    check(size(sub(add(point, mul(toArray(hit.normal), gap)), position)) <= 4 * tolerance, "normal is wrong");
    check(Math.abs(size(toArray(hit.normal)) - 1) < 1e-9, "normal is not unit");
  }

  // By the time that it is surely into the body, it must have hit. A point has no depth, so it must when it touches.
  const hasDepth = shot.radius > 4 * tolerance;
  const due = firstWithin(
    model,
    body,
    shot,
    duration,
    hasDepth ? shot.radius - 2 * tolerance : 0,
    hasDepth ? tolerance : rounding / 64,
  );
  if (Number.isNaN(due)) return "undecided";
  if (due < Infinity && !(hit?.time <= due + (hasDepth ? 0 : 0.001 / speed))) {
    // A curved path that only brushes the surface, or a slow one that meets it flatly, may go a hair further.
    check(
      !hasDepth && !isStraight && !crosses(model, body, shot, due, hit?.time ?? duration, scale),
      hit ? "late" : "missed",
    );
    return "undecided";
  }
  return hit ? "hit" : "miss";
}

/** Whether the shell goes on through the surface that it touches at `time`, well clear of any corner or edge. */
function crosses(model, body, shot, time, until, scale) {
  const at = (moment) => toLocal(body, shellAt(shot, moment), moment);
  const touch = at(time);
  const onRim = (model.pieces ?? [model.corners]).some((piece) =>
    piece.some((corner, index) => {
      const along = piece.length === 3 ? sub(piece[(index + 1) % 3], corner) : STILL;
      const offset = sub(touch, corner);
      return (size(along) > 0 ? size(cross(offset, unit(along))) : size(offset)) < 0.002;
    }),
  );
  const pace = size(sub(at(time + 1e-9), touch)) / 1e-9;
  const later = time + (1e-3 * scale) / pace;
  return !onRim && later < until && model.distance(at(later)) > 0.002;
}
