// Runs in the page: the React Three Fiber recipe in a real Canvas, under StrictMode, stepped by hand.
import { advance, Canvas, type RootState } from "@react-three/fiber";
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

function Battle({ hasShip = true, hasGun = true, loading, expose }) {
  expose(useGunnery());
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

export function setUp() {
  const root = createRoot(document.body.appendChild(document.createElement("div")));
  const seen: { gunnery?: ReturnType<typeof useGunnery>; state?: RootState } = {};
  let now = 0;
  return {
    seen,
    render({ hasProvider = true, ...props } = {}) {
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
                  <Battle {...props} expose={(gunnery) => Object.assign(seen, { gunnery })} />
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
    unmount: () => root.unmount(),
  };
}
