import { type ReactNode, StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import WebGL from "three/addons/capabilities/WebGL.js";
import { RAIDERS, SHIELD, SIDES, TARGETS } from "./rules.js";
import { live, type Readings, Scene } from "./scene.js";
import { fireSalvo, newBattle, targetOf } from "./state.js";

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
