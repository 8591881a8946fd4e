import { Canvas, useFrame } from "@react-three/fiber";
import type { Gunnery } from "gunnery/three";
import { memo, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { GunneryProvider, useGunnery } from "../../../examples/fiber.js";
import { Fight } from "./battle.js";
import { Effects } from "./effects.js";
import { RAIDERS } from "./rules.js";
import { type Battle, healthOf } from "./state.js";
import { View } from "./view.js";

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

export type Readings = ReturnType<typeof readingsOf>;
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
export const Scene = memo((props: SceneProps): ReactNode => {
  const [dpr, setDpr] = useState(1.5);
  return (
    <Canvas flat dpr={dpr} gl={{ antialias: false }} camera={{ fov: 45, position: [0, 200, 260], near: 5, far: 3000 }}>
      <GunneryProvider>
        <Fight battle={props.battle} />
        <Effects battle={props.battle} />
        <View battle={props.battle} />
        <Reporter {...props} />
      </GunneryProvider>
      <Watchdog onSlow={() => setDpr(dpr > 1 ? 1 : 0.7)} />
    </Canvas>
  );
});
