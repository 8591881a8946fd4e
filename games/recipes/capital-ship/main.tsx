// #region rules
import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { sphere, type Vector } from "gunnery/3d";
import type { Gunnery, GunOptions } from "gunnery/three";
import {
  createRef,
  memo,
  type ReactNode,
  type RefObject,
  StrictMode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { createRoot } from "react-dom/client";
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  Color,
  type Group,
  MathUtils,
  type Mesh,
  type MeshBasicMaterial,
  type Object3D,
  Plane,
  type Points,
  Vector3,
} from "three";
import WebGL from "three/addons/capabilities/WebGL.js";
import { Body, Gun, GunneryProvider, useGunnery } from "../../../examples/fiber.js";

type Weapon = GunOptions<Object3D, unknown>;
type Side = keyof typeof SIDES;
type Ship = ReturnType<typeof newShip>;
type Battle = ReturnType<typeof newBattle>;

const SIDES = {
  navy: { hull: 350, speed: 17, plate: "#aebccb", trim: "#2f6fc0", glow: "#5cc4ff" },
  raider: { hull: 220, speed: 9, plate: "#8f7f7a", trim: "#b5342a", glow: "#ff8a45" },
};
const [SHIELD, ENGINE] = [500, 80];
/** Seconds: between salvoes, for a raider with both engines to jump, and before a shield starts to mend. */
const [SALVO, JUMP, MENDING] = [9, 50, 6];
const RAIDERS = 3;
const TARGETS = ["Hull", "Port engine", "Starboard engine"];

const isShip = ({ data }: { data?: Object3D }): boolean => data?.name === "ship";
/** A gun dips only a little below its own deck, so each side of the ship needs its own. */
const DECK = { elevationLimits: { min: -0.15 }, inheritVelocity: true };

const CANNON: Weapon = {
  ...DECK,
  shell: { speed: 110, damage: 4, radius: 0.3, lifetime: 1.5, data: "cannon" },
  range: 105,
  arc: { from: -2.3, to: 2.3 }, // blind astern
  reload: 1.6,
  turnRate: 1.2,
  spread: 0.012,
  barrelLength: 3.6,
  barrels: [-0.45, 0.45],
  priority: (body) => (isShip(body) ? 0 : -Infinity),
};

const POINT_DEFENCE: Weapon = {
  ...DECK,
  shell: { speed: 85, damage: 1, fuse: 0.5, lifetime: 0.6, data: "flak" },
  range: 42,
  reload: 0.28,
  turnRate: 4,
  spread: 0.07,
  barrelLength: 1.8,
  // Missiles first, then fighters, the nearest of each, and never a ship.
  priority(body, turret) {
    if (isShip(body)) return -Infinity;
    return (body.shell ? 1000 : 0) - new Vector3().copy(body.position).distanceTo(turret.position);
  },
};

const STINGER: Weapon = {
  shell: { speed: 70, damage: 1.5, lifetime: 1, data: "stinger" },
  range: 45,
  reload: 0.9,
  turnRate: 5,
  priority: CANNON.priority,
};

/** With a body, it can be picked by guns and shot down. */
const MISSILE = { damage: 14, lifetime: 8, body: { shape: sphere(0.6), health: 2 }, data: "missile" };

/** `turnRate` is in radians a second. */
function newShip(side: Side, start: Vector3, turnRate: number) {
  const [hull, shield, ...engines] = Array.from({ length: 4 }, () => createRef<Group>());
  const state = { waypoint: start.clone(), speed: 0, salvoAt: 0, shieldHitAt: -Infinity };
  return { side, start, turnRate, hull, shield, engines, ...state };
}

function newBattle(round: number) {
  const navy = newShip("navy", new Vector3(-70, 0, 20), 0.75);
  const raider = newShip("raider", new Vector3(70, 0, -20), 0.11 + 0.05 * round);
  return { round, navy, raider, target: 0, jump: 0, isBelow: false, sparks: new Sparks() };
}

const bodyOf = (gunnery: Gunnery, { current }: RefObject<Group | null>) =>
  (current && gunnery.bodyOf(current)) || undefined;
const healthOf = (gunnery: Gunnery, part: RefObject<Group | null>): number =>
  Math.max(bodyOf(gunnery, part)?.health ?? 1, 0);
/** The share of its engines that still run. */
const powerOf = (gunnery: Gunnery, { engines }: Ship): number =>
  engines.filter((engine) => healthOf(gunnery, engine) > 0).length / engines.length;
const targetOf = ({ raider, target }: Battle): RefObject<Group | null> => [raider.hull, ...raider.engines][target];

/** Calls `move` before each step, with its length in the world's time. */
function useStep(move: (seconds: number) => void): void {
  const gunnery = useGunnery();
  const onStep = useEffectEvent(move);
  useEffect(() => gunnery.on("beforeStep", (seconds) => onStep(seconds)), [gunnery]);
}

/** Launches four missiles, up and down by turns, if the tubes are loaded. */
function fireSalvo(gunnery: Gunnery, ship: Ship, at: RefObject<Group | null>): void {
  const [owner, target] = [bodyOf(gunnery, ship.hull), bodyOf(gunnery, at)];
  if (!owner || !target || gunnery.world.time < ship.salvoAt) return;
  ship.salvoAt = gunnery.world.time + SALVO;
  for (const [tube, y] of [1, -1, 1, -1].entries()) {
    const position = owner.toWorld({ x: 2 - tube, y: 3 * y, z: 0 });
    const velocity = new Vector3(tube - 1.5, 2 * y, 1.5 - tube).setLength(36);
    gunnery.world.fire({ ...MISSILE, owner, position, velocity, homing: { target, turnRate: 1.8 } });
  }
}
// #endregion rules

// #region ship
type Triple = [number, number, number];

/** A six-sided length of hull along x. `size` is its length, height and beam, and `taper` narrows its front. */
function Block(props: { at?: Triple; size: Triple; taper?: number; color: string; glows?: boolean }): ReactNode {
  const { at, size, taper = 1, color, glows } = props;
  return (
    <mesh position={at} rotation-z={-Math.PI / 2} scale={[size[1], size[0], size[2]]}>
      <cylinderGeometry args={[taper / 2, 0.5, 1, 6]} />
      {glows ? <meshBasicMaterial color={color} /> : <meshLambertMaterial color={color} flatShading />}
    </mesh>
  );
}

/** A belly gun is the same model turned over: the adapter reads its axis, and the way that it points. */
function Mounting(props: { at: Triple; weapon: Weapon; color: string; ref?: RefObject<Group | null> }): ReactNode {
  const { at, weapon, color, ref } = props;
  const { barrelLength: length = 1, barrels = [0] } = weapon;
  const barrel = Array.from(barrels, (z) => (
    <Block key={z} at={[length / 2, 0, z]} size={[length, 0.45, 0.45]} color="#e6eaf0" />
  ));
  return (
    <Gun ref={ref} position={at} rotation-x={at[1] < 0 ? Math.PI : 0} options={weapon} barrel={barrel}>
      <Block size={[0.8 * length, 0.5 * length, 0.8 * length]} taper={0.7} color={color} />
    </Gun>
  );
}

/** With `health` of its own, a part takes its own damage. A sprite is no mesh, so the flame cannot be hit. */
function Engine({ ship, index }: { ship: Ship; index: number }): ReactNode {
  const [gunnery, flame, { trim, glow }] = [useGunnery(), useRef<Group>(null), SIDES[ship.side]];
  useFrame(() =>
    flame.current?.scale.setScalar(healthOf(gunnery, ship.engines[index]) > 0 ? 5 + ship.speed / 3 + Math.random() : 0),
  );
  return (
    <Body ref={ship.engines[index]} position={[-17.5, 0, index ? 3.2 : -3.2]} options={{ health: ENGINE }}>
      <Block size={[6, 4.4, 4]} taper={0.75} color={trim} />
      <sprite ref={flame} position-x={-4}>
        <spriteMaterial map={GLOW} color={glow} blending={AdditiveBlending} depthWrite={false} />
      </sprite>
    </Body>
  );
}

/** It stops only what comes from outside, and at no health it stops nothing. The engines feed it, and it is open astern. */
function Shield({ ship }: { ship: Ship }): ReactNode {
  const [gunnery, skin] = [useGunnery(), useRef<MeshBasicMaterial>(null)];
  useStep((seconds) => {
    const shield = bodyOf(gunnery, ship.shield);
    const sinceHit = gunnery.world.time - ship.shieldHitAt;
    if (!shield || !skin.current) return;
    const mended = Math.max(shield.health, 0) + (sinceHit > MENDING ? 25 * seconds : 0);
    shield.health = Math.min(mended, SHIELD * powerOf(gunnery, ship));
    skin.current.opacity =
      shield.health > 0 ? 0.04 + (0.1 * shield.health) / SHIELD + 0.25 * Math.exp(-7 * sinceHit) : 0;
  });
  return (
    <Body ref={ship.shield} position-x={-3} options={{ health: SHIELD, oneWay: true }}>
      <mesh rotation-z={-Math.PI / 2} scale={[11, 28, 13]}>
        <sphereGeometry args={[1, 16, 10, 0, 2 * Math.PI, 0, 0.78 * Math.PI]} />
        <meshBasicMaterial ref={skin} color={SIDES[ship.side].glow} opacity={0.14} transparent depthWrite={false} />
      </mesh>
    </Body>
  );
}

/** Turns toward the waypoint and banks as it does. Lost engines slow it. */
function sail(ship: Ship, hull: Group, power: number, seconds: number): void {
  const [{ turnRate }, { speed }] = [ship, SIDES[ship.side]];
  const way = ship.waypoint.clone().sub(hull.position);
  const off = MathUtils.euclideanModulo(Math.atan2(-way.z, way.x) - hull.rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
  const [thrust, throttle] = [0.25 + 0.75 * power, MathUtils.clamp((way.length() - 10) / 20, 0, 1)];
  const turn = throttle > 0 ? thrust * turnRate * MathUtils.clamp(2 * off, -1, 1) : 0;
  ship.speed = MathUtils.damp(ship.speed, thrust * throttle * speed, 1.2, seconds);
  hull.rotation.y += turn * seconds;
  hull.rotation.x = MathUtils.damp(hull.rotation.x, -0.3 * turn, 2, seconds);
  hull.translateX(ship.speed * seconds);
}

const Warship = memo(({ ship }: { ship: Ship }): ReactNode => {
  const [gunnery, { hull, plate, trim, glow }] = [useGunnery(), SIDES[ship.side]];
  useStep((seconds) => ship.hull.current && sail(ship, ship.hull.current, powerOf(gunnery, ship), seconds));
  return (
    <Body
      ref={ship.hull}
      name="ship"
      position={ship.start}
      rotation-order="YXZ"
      rotation-y={ship.side === "navy" ? 0 : Math.PI}
      options={{ team: ship.side, health: hull }}
    >
      <Block at={[-4, 0, 0]} size={[21, 5, 10]} taper={0.8} color={plate} />
      <Block at={[13, 0, 0]} size={[13, 4, 8]} taper={0.25} color={plate} />
      <Block at={[-2, 0, 0]} size={[20, 1.4, 15]} taper={0.5} color={trim} />
      <Block at={[-8, 0, 0]} size={[7, 10, 4]} taper={0.7} color={plate} />
      {[1, -1].map((up) => (
        <group key={up}>
          <Mounting at={[9, 2.2 * up, 0]} weapon={CANNON} color={trim} />
          <Mounting at={[1.5, 2.9 * up, 0]} weapon={CANNON} color={trim} />
          <Block at={[-6, 3.3 * up, 0]} size={[1.6, 0.6, 4.4]} color={glow} glows />
          <Mounting at={[-9, 5.2 * up, 0]} weapon={POINT_DEFENCE} color={trim} />
        </group>
      ))}
      <Engine ship={ship} index={0} />
      <Engine ship={ship} index={1} />
      <Shield ship={ship} />
    </Body>
  );
});
// #endregion ship

// #region battle
/** It chases a point that circles the navy's ship on a tilted ring. Guns lead the turn with no help. */
const Fighter = memo(
  ({ battle, id, onLoss }: { battle: Battle; id: number; onLoss: (id: number) => void }): ReactNode => {
    const [gunnery, craft] = [useGunnery(), useRef<Group>(null)];
    const [start] = useState(() =>
      battle.raider.hull.current?.position.clone().add({ x: 4 * (id % 4) - 6, y: id % 2 ? 13 : -13, z: 0 }),
    );
    useStep((seconds) => {
      const [fighter, prey] = [craft.current, battle.navy.hull.current];
      if (!fighter || !prey) return;
      if (healthOf(gunnery, craft) === 0) return onLoss(id);
      const ring = new Vector3().setFromCylindricalCoords(32, 0.9 * gunnery.world.time + 2.4 * id, 0);
      const way = ring
        .applyAxisAngle(new Vector3(1, 0, 0), id % 2 ? 0.7 : -0.7)
        .add(prey.position)
        .sub(fighter.position);
      const facing = fighter.quaternion.clone().setFromUnitVectors(new Vector3(1, 0, 0), way.clone().normalize());
      fighter.quaternion.rotateTowards(facing, 4 * seconds);
      fighter.translateX(Math.min(4 * way.length(), 42) * seconds);
    });
    return (
      <Body ref={craft} name="fighter" position={start} options={{ team: "raider", health: 4 }}>
        <Block size={[4, 1, 1.4]} taper={0.2} color="#e8d9d0" />
        <Block at={[-0.8, 0, 0]} size={[1.8, 0.3, 5]} taper={0.3} color="#ff5a3c" glows />
        <Gun position-x={2.2} options={{ ...STINGER, forward: "+x" }} />
      </Body>
    );
  },
);

/** The raider's plans, and the navy's orders to its cannon. */
function Fight({ battle }: { battle: Battle }): ReactNode {
  const gunnery = useGunnery();
  const [fighters, setFighters] = useState<number[]>([]);
  const [onLoss] = useState(() => (lost: number) => setFighters((ids) => ids.filter((id) => id !== lost)));
  const hangar = useRef({ launched: 0, opensAt: 3 }).current;
  const { navy, raider, round } = battle;

  useStep((seconds) => {
    const [ours, theirs, { time, turrets }] = [navy.hull.current, raider.hull.current, gunnery.world];
    if (!ours || !theirs) return;
    if (healthOf(gunnery, targetOf(battle)) === 0)
      battle.target = raider.engines.findIndex((engine) => healthOf(gunnery, engine) > 0) + 1;
    // Told to attack a part, a gun holds its fire while the rest of the ship, or its shield, is in the way.
    const target = bodyOf(gunnery, targetOf(battle));
    for (const turret of turrets)
      if (target && turret.team === "navy" && turret.shell.data === "cannon") turret.attack(target);

    // The raider circles in, and so keeps its stern away from us.
    const away = theirs.position.clone().sub(ours.position);
    raider.waypoint.copy(ours.position).add(away.clone().applyAxisAngle(UP, 0.9).setLength(60));
    // Bodies do not collide with each other, so keeping the ships apart is the game's job.
    if (away.length() < 52) ours.position.copy(theirs.position).sub(away.setLength(52));
    battle.jump += (powerOf(gunnery, raider) * seconds) / JUMP;
    if (away.length() < 130) fireSalvo(gunnery, raider, navy.hull);
    if (time < hangar.opensAt || fighters.length > 6) return;
    hangar.opensAt = time + 16;
    const wing = Array.from({ length: 1 + round }, () => hangar.launched++);
    setFighters((ids) => [...ids, ...wing]);
  });

  useEffect(
    () =>
      gunnery.on("hit", ({ object, time }) => {
        for (const ship of [navy, raider]) if (object === ship.shield.current) ship.shieldHitAt = time;
      }),
    [gunnery, navy, raider],
  );

  return (
    <>
      <Warship ship={navy} />
      <Warship ship={raider} />
      {fighters.map((id) => (
        <Fighter key={id} id={id} battle={battle} onLoss={onLoss} />
      ))}
    </>
  );
}
// #endregion battle

// #region drawing
const UP = new Vector3(0, 1, 0);
const GLOW = new CanvasTexture(paintGlow());
const STARS = Float32Array.from(
  Array.from({ length: 900 }, () => new Vector3().randomDirection().setLength(1500).toArray()).flat(),
);

function paintGlow(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fade = pen.createRadialGradient(16, 16, 0, 16, 16, 16);
  for (const [stop, color] of ["#fff", "#555", "#000"].entries()) fade.addColorStop(stop / 2, color);
  pen.fillStyle = fade;
  pen.fillRect(0, 0, 32, 32);
  return canvas;
}

/** Points of light that fly apart and fade. The newest takes the place of the oldest. */
class Sparks {
  readonly #places = new BufferAttribute(new Float32Array(3 * 1500), 3);
  readonly #colors = this.#places.clone();
  readonly #velocities = this.#places.clone();
  readonly geometry = new BufferGeometry().setAttribute("position", this.#places).setAttribute("color", this.#colors);
  #next = 0;

  emit({ x, y, z }: Vector, color: string, count = 1, speed = 1): void {
    const { r, g, b } = new Color(color);
    for (let made = 0; made < count; made++) {
      this.#next = (this.#next + 1) % this.#places.count;
      const velocity = new Vector3().randomDirection().multiplyScalar(speed * Math.random());
      this.#places.setXYZ(this.#next, x, y, z);
      this.#colors.setXYZ(this.#next, r, g, b);
      this.#velocities.setXYZ(this.#next, velocity.x, velocity.y, velocity.z);
    }
  }

  age(seconds: number): void {
    const [places, colors, fade] = [this.#places.array, this.#colors.array, Math.exp(-4 * seconds)];
    for (let index = 0; index < places.length; index++) {
      places[index] += this.#velocities.array[index] * seconds;
      colors[index] *= fade;
      // One that has gone out is put beyond the camera's reach, where it costs nothing to draw.
      if (index % 3 === 2 && colors[index] + colors[index - 2] < 0.01) places[index] = 1e6;
    }
    this.#places.needsUpdate = this.#colors.needsUpdate = true;
  }
}

function Effects({ battle: { sparks, navy, raider } }: { battle: Battle }): ReactNode {
  const gunnery = useGunnery();
  useFrame((_, seconds) => sparks.age(seconds * gunnery.timeScale));
  useEffect(() => () => sparks.geometry.dispose(), [sparks]);
  useEffect(
    () =>
      gunnery.on("afterStep", (seconds, events) => {
        gunnery.world.shells.forEach(({ position, velocity, data }) => {
          if (data !== "missile") return;
          for (let ago = 0; ago < seconds; ago += 0.025) {
            sparks.emit(new Vector3().copy(position).addScaledVector(velocity, -ago), "#a08068");
          }
        });
        for (const engine of [...navy.engines, ...raider.engines].map((part) => bodyOf(gunnery, part))) {
          if (engine && engine.health <= 0 && Math.random() < 20 * seconds)
            sparks.emit(engine.position, "#ff5a1e", 1, 12);
        }
        for (const event of events) {
          if (event.type === "fire" && event.data === "cannon") sparks.emit(event.position, "#ffe9b0", 3, 5);
          if (event.type !== "hit") continue;
          const shielded = [navy, raider].find(({ shield }) => shield.current === event.object);
          const isWreck = event.killed && isShip(event.body);
          if (isWreck) event.body.data.visible = false;
          const size = isWreck ? 600 : 2 + event.damage + (event.killed ? 20 : 0);
          sparks.emit(event.point, shielded ? SIDES[shielded.side].glow : "#ffa040", size, 5 * Math.sqrt(size));
        }
      }),
    [gunnery, sparks, navy, raider],
  );
  return (
    <points geometry={sparks.geometry} frustumCulled={false}>
      <pointsMaterial map={GLOW} size={7} vertexColors blending={AdditiveBlending} transparent depthWrite={false} />
    </points>
  );
}

/** The camera, the sky, the marks, and the helm: while the pointer is down, the ship makes for it. */
function Bridge({ battle }: { battle: Battle }): ReactNode {
  const [sky, grid, course, mark] = [useRef<Group>(null), useRef<Points>(null), useRef<Mesh>(null), useRef<Mesh>(null)];
  const canvas = useThree((state) => state.gl.domElement);
  const helm = useRef({ isDown: false, isNew: false }).current;
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: string, change: Partial<typeof helm>): void =>
      canvas.addEventListener(type, () => Object.assign(helm, change), { signal: listening.signal });
    on("pointerdown", { isDown: true, isNew: true });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) on(type, { isDown: false });
    return () => listening.abort();
  }, [canvas, helm]);

  useFrame(({ camera, raycaster, pointer, size }, seconds) => {
    const [ours, theirs] = [battle.navy.hull.current?.position, battle.raider.hull.current?.position];
    if (!ours || !theirs) return;
    raycaster.setFromCamera(pointer, camera);
    if (helm.isDown || helm.isNew) raycaster.ray.intersectPlane(new Plane(UP), battle.navy.waypoint);
    helm.isNew = false;

    const middle = ours.clone().lerp(theirs, 0.5);
    const gap = Math.min(ours.distanceTo(theirs), 400);
    const reach = Math.max(70 + 0.7 * gap, ((85 + 1.2 * gap) * size.height) / size.width);
    camera.position.lerp(
      new Vector3(0, battle.isBelow ? -0.5 : 0.66, 0.8).setLength(reach).add(middle),
      1 - Math.exp(-3 * seconds),
    );
    camera.lookAt(middle);
    sky.current?.position.copy(camera.position);
    grid.current?.position.copy(middle).divideScalar(25).round().multiplyScalar(25);
    course.current?.position.copy(battle.navy.waypoint);
    if (mark.current) targetOf(battle).current?.getWorldPosition(mark.current.position);
    mark.current?.quaternion.copy(camera.quaternion);
  });

  return (
    <>
      <color attach="background" args={["#060a16"]} />
      <hemisphereLight args={["#cfe0ff", "#6a86b8", 1.2]} />
      <directionalLight position={[-3, 4, 1]} intensity={2.2} color="#fff0d8" />
      <group ref={sky}>
        <points>
          <bufferGeometry>
            <bufferAttribute attach="attributes-position" args={[STARS, 3]} />
          </bufferGeometry>
          <pointsMaterial size={1.5} sizeAttenuation={false} color="#b8c4e0" />
        </points>
        <mesh position={[620, -900, -620]}>
          <sphereGeometry args={[330, 48, 24]} />
          <meshLambertMaterial color="#12304f" />
        </mesh>
      </group>
      <points ref={grid} rotation-x={-Math.PI / 2}>
        <planeGeometry args={[700, 700, 28, 28]} />
        <pointsMaterial size={1.4} color="#2b4a78" />
      </points>
      <mesh ref={course} rotation-x={-Math.PI / 2}>
        <torusGeometry args={[3, 0.25, 4, 24]} />
        <meshBasicMaterial color={SIDES.navy.glow} />
      </mesh>
      <mesh ref={mark} renderOrder={1}>
        <ringGeometry args={[4.2, 4.7, 4]} />
        <meshBasicMaterial color="#ffd24a" depthTest={false} transparent />
      </mesh>
    </>
  );
}
// #endregion drawing

// #region page
/** The battle that is on the page, for the console. */
export const live: { gunnery?: Gunnery; battle?: Battle } = {};

function readingsOf(gunnery: Gunnery, battle: Battle) {
  const { navy, raider } = battle;
  const parts = [navy.hull, navy.shield, raider.shield, raider.hull, ...raider.engines];
  const [hull, shield, raiderShield, ...targets] = parts.map((part) => Math.ceil(healthOf(gunnery, part)));
  const cannon = [...gunnery.world.turrets].filter(({ team, shell }) => team === "navy" && shell.data === "cannon");
  const all = (...statuses: string[]): boolean => cannon.every(({ status }) => statuses.includes(status));
  let advice = "";
  if (gunnery.world.time < 4) advice = "Tap or hold to steer.";
  else if (all("out-of-range")) advice = "Out of range. Close in.";
  else if (all("out-of-arc")) advice = "Your cannon are blind astern. Come about.";
  else if (all("blocked", "out-of-arc")) advice = "No clear shot. Get behind the raider, where its shield is open.";
  else if (raiderShield > 0 && gunnery.world.time < raider.shieldHitAt + 2)
    advice = "The raider's shield is taking your hits. Wear it down, or get behind it.";
  let ending = "";
  if (targets[0] === 0) ending = battle.round === RAIDERS ? "The lane is clear" : "Raider destroyed";
  else if (hull === 0) ending = "Your ship is lost";
  else if (battle.jump >= 1) ending = "The raider jumped";
  return { hull, shield, raiderShield, targets, advice, ending, salvo: Math.ceil(navy.salvoAt - gunnery.world.time) };
}

type Readings = ReturnType<typeof readingsOf>;
type SceneProps = { battle: Battle; isRunning: boolean; onReadings: (readings: Readings) => void };

/** Starts and stops the world's clock, and carries the world's state out of the canvas. */
function Reporter({ battle, isRunning, onReadings }: SceneProps): ReactNode {
  const gunnery = useGunnery();
  useLayoutEffect(() => {
    gunnery.timeScale = isRunning ? 1 : 0;
  }, [gunnery, isRunning]);
  useEffect(() => {
    Object.assign(live, { gunnery, battle });
    const timer = setInterval(() => onReadings(readingsOf(gunnery, battle)), 150);
    return () => clearInterval(timer);
  }, [gunnery, battle, onReadings]);
  return null;
}

/** Calls `onSlow` after each run of slow frames. */
function Watchdog({ onSlow }: { onSlow: () => void }): ReactNode {
  const slowFrames = useRef(0);
  useFrame((_, seconds) => {
    slowFrames.current = seconds > 1 / 24 ? slowFrames.current + 1 : 0;
    if (slowFrames.current % 6 === 5) onSlow();
  });
  return null;
}

/** Extra pixels smooth the edges. Unlike antialiasing, they can be given up where there is no graphics card. */
const Scene = memo((props: SceneProps): ReactNode => {
  const [dpr, setDpr] = useState(1.5);
  return (
    <Canvas flat dpr={dpr} gl={{ antialias: false }} camera={{ fov: 45, position: [0, 200, 260], near: 5, far: 3000 }}>
      <GunneryProvider>
        <Fight battle={props.battle} />
        <Effects battle={props.battle} />
        <Bridge battle={props.battle} />
        <Reporter {...props} />
      </GunneryProvider>
      <Watchdog onSlow={() => setDpr(dpr > 1 ? 1 : 0.7)} />
    </Canvas>
  );
});

/** One raider. A new `key` unmounts all of it, the world included. */
function Round(props: { round: number; isFirst: boolean; onEnd: (next: number) => void }): ReactNode {
  const { round, isFirst, onEnd } = props;
  const [battle] = useState(() => newBattle(round));
  const [readings, setReadings] = useState<Readings>();
  const [hasStarted, setHasStarted] = useState(!isFirst);
  const [isPaused, setIsPaused] = useState(false);
  const { hull = 0, shield = 0, raiderShield = 0, targets = [], salvo = 0, advice, ending } = readings ?? {};
  const isUnderWay = hasStarted && !ending;
  const isRunning = isUnderWay && !isPaused;
  useEffect(() => {
    const onKey = ({ code, repeat }: KeyboardEvent): void => {
      if (code === "KeyP" && !repeat && isUnderWay) setIsPaused((was) => !was);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [isUnderWay]);
  const next = targets[0] === 0 ? (round % RAIDERS) + 1 : round;
  return (
    <>
      <header>
        <h1>Capital ship</h1>
        <label>
          Your hull <meter value={hull} max={SIDES.navy.hull} />
        </label>
        <label>
          Your shield <meter value={shield} max={SHIELD} />
        </label>
        <label>
          Raider's shield <meter value={raiderShield} max={SHIELD} /> <span className="figure">{raiderShield}</span>
        </label>
        <label>
          Raider {round} of {RAIDERS} jumps <meter value={battle.jump} high={0.7} optimum={0} />
        </label>
        <nav>
          <a href="../../manual/recipe-capital-ship.html">Code</a>
          <a href="../../">gunnery</a>
        </nav>
      </header>
      <main>
        <Scene battle={battle} isRunning={isRunning} onReadings={setReadings} />
        <p className="notice" role="status">
          {isUnderWay && advice}
        </p>
        <p className="paused" hidden={!isPaused}>
          Paused
        </p>
        <div className="briefing" hidden={hasStarted}>
          <h2>Stop the raider</h2>
          <p>
            Destroy it before it jumps. Its shield is open astern, and its engines power both the shield and the jump.
            Tap or hold to steer. Your guns fire by themselves at the target that you choose.
          </p>
          <button type="button" onClick={() => setHasStarted(true)}>
            Start
          </button>
        </div>
        <div className="ending" hidden={!ending}>
          <h2>{ending}</h2>
          <button type="button" onClick={() => onEnd(next)}>
            {next > round ? "Next raider" : "Play again"}
          </button>
        </div>
      </main>
      <footer>
        <fieldset>
          <legend>Target on the raider</legend>
          {TARGETS.map((name, target) => (
            <button
              key={name}
              type="button"
              aria-pressed={target === battle.target}
              disabled={!targets[target]}
              onClick={() => Object.assign(battle, { target })}
            >
              {name}
              <small>{targets[target] || "–"}</small>
            </button>
          ))}
        </fieldset>
        <button
          type="button"
          disabled={salvo > 0 || !isRunning}
          onClick={() => live.gunnery && fireSalvo(live.gunnery, battle.navy, targetOf(battle))}
        >
          Missiles<small>{salvo > 0 ? `${salvo} s` : "ready"}</small>
        </button>
        <button type="button" onClick={() => Object.assign(battle, { isBelow: !battle.isBelow })}>
          View<small>{battle.isBelow ? "below" : "above"}</small>
        </button>
        <button type="button" aria-keyshortcuts="P" disabled={!isUnderWay} onClick={() => setIsPaused(!isPaused)}>
          {isPaused ? "Resume" : "Pause"}
        </button>
      </footer>
    </>
  );
}

function Game(): ReactNode {
  const [{ round, tries }, setProgress] = useState({ round: 1, tries: 0 });
  if (!WebGL.isWebGL2Available()) return <p role="alert">This page needs WebGL 2, which the browser has turned off.</p>;
  return (
    <Round
      key={tries}
      round={round}
      isFirst={tries === 0}
      onEnd={(next) => setProgress({ round: next, tries: tries + 1 })}
    />
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);
// #endregion page
