// Runs in the page: the React Three Fiber recipe in a real Canvas, under StrictMode, stepped by hand.

import { Edges, Instance, Instances, Line } from "@react-three/drei";
import { advance, Canvas, type RootState } from "@react-three/fiber";
import { sphere } from "gunnery/3d";
import { StrictMode, Suspense, use } from "react";
import { createRoot } from "react-dom/client";
import { Body, Gun, GunneryProvider, useGunnery } from "../../../examples/fiber.js";

function Box({ size = [1, 1, 1], ...props }) {
  return (
    <mesh {...props}>
      <boxGeometry args={size} />
    </mesh>
  );
}

function Battle({ hasShip = true, hasGun = true, loading }) {
  if (loading) use(loading);
  const barrel = <Box size={[0.2, 0.2, 2]} position-z={1} />;
  return (
    <>
      {hasShip && (
        <Body name="ship" rotation-y={1} options={{ team: "red" }}>
          <Box size={[8, 1, 3]} />
          <Body name="engine" position-x={-5} options={{ health: 3 }}>
            <Box />
          </Body>
          {hasGun && <Gun name="gun" position-y={1} barrel={barrel} options={{ turnRate: 9, shell: { speed: 90 } }} />}
        </Body>
      )}
      <Body name="enemy" position={[20, 5, -20]} options={{ team: "blue" }}>
        <Box />
      </Body>
    </>
  );
}

function Tower({ isHurt }) {
  return (
    <Body name="tower" position-x={10} options={{ team: "red" }}>
      {isHurt ? <Box key="hurt" name="hurt" size={[1, 2, 2]} /> : <Box key="whole" name="whole" size={[2, 2, 2]} />}
    </Body>
  );
}

function Outlined() {
  return (
    <Body name="crate" position-x={10}>
      <mesh name="crate's mesh">
        <boxGeometry args={[2, 2, 2]} />
        <Edges scale={2} />
      </mesh>
      <Line points={[-5, -9, 0, -5, 9, 0]} lineWidth={9} />
    </Body>
  );
}

/** Each drone is 10 above the one before. */
function Drones({ ids, hasBodies }) {
  const drone = (id) => ({ name: `drone ${id}`, position: [10, 10 * id, 0] });
  return (
    <Instances name="drones" limit={4}>
      <meshBasicMaterial />
      <boxGeometry args={[2, 2, 2]} />
      {ids.map((id) =>
        hasBodies ? (
          <Body key={id} {...drone(id)} options={{ team: "blue", health: 10 * (id + 1) }}>
            <Instance />
          </Body>
        ) : (
          <Instance key={id} {...drone(id)} />
        ),
      )}
    </Instances>
  );
}

function Soldier() {
  return (
    <Body name="soldier" position-x={10} options={{ team: "blue", health: 5 }}>
      <Body name="head" options={{ shape: sphere(1) }} />
    </Body>
  );
}

const SCENES = { Battle, Tower, Outlined, Drones, Soldier };

function Spy({ expose }) {
  expose(useGunnery());
  return null;
}

export function setUp() {
  const root = createRoot(document.body.appendChild(document.createElement("div")));
  const seen: { gunnery?: ReturnType<typeof useGunnery>; state?: RootState } = {};
  let now = 0;
  return {
    seen,
    render({ hasProvider = true, scene = "Battle", ...props } = {}) {
      const Scene = SCENES[scene];
      root.render(
        <StrictMode>
          <Canvas
            frameloop="never"
            style={{ width: 60, height: 40 }}
            onCreated={(state) => Object.assign(seen, { state })}
          >
            <Suspense>
              {hasProvider && (
                <GunneryProvider debug>
                  <Spy expose={(gunnery) => Object.assign(seen, { gunnery })} />
                  <Scene {...props} />
                </GunneryProvider>
              )}
            </Suspense>
          </Canvas>
        </StrictMode>,
      );
    },
    async until(isDone: () => unknown) {
      while (!isDone()) await new Promise((resolve) => setTimeout(resolve));
    },
    step(frames: number) {
      for (let frame = 0; frame < frames; frame++) {
        now += 0.1;
        advance(now, true, seen.state);
      }
    },
    find: (name: string) => seen.state?.scene.getObjectByName(name),
    /** What a ray along x meets at a height. */
    castAt(y: number) {
      const hit = seen.gunnery.world.cast({ from: { x: 0, y, z: 0 }, to: { x: 20, y, z: 0 } });
      return hit && { x: Math.round(1e6 * hit.point.x) / 1e6, ...seen.gunnery.identify(hit) };
    },
    unmount: () => root.unmount(),
  };
}
