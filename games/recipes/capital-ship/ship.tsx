import { useFrame } from "@react-three/fiber";
import { memo, type ReactNode, type RefObject, useRef } from "react";
import { AdditiveBlending, type Group, MathUtils, type MeshBasicMaterial } from "three";
import { Body, Gun, useGunnery } from "../../../examples/fiber.js";
import { GLOW } from "./effects.js";
import { CANNON, ENGINE, MENDING, POINT_DEFENCE, SHIELD, SIDES, type Weapon } from "./rules.js";
import { bodyOf, healthOf, powerOf, type Ship, useStep } from "./state.js";

type Triple = [number, number, number];

/** A six-sided length of hull along x. `size` is its length, height and beam, and `taper` narrows its front. */
export function Block(props: { at?: Triple; size: Triple; taper?: number; color: string; glows?: boolean }): ReactNode {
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

export const Warship = memo(({ ship }: { ship: Ship }): ReactNode => {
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
