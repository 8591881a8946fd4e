import type { Collider } from "../bodies/collider.js";
import type { Callbacks } from "../input/callbacks.js";
import { refuse } from "../input/checks.js";
import type { Gun } from "./gun.js";

/** A target that was lately left must beat the present one by this share of its score to win the gun back. */
const WIN_BACK_MARGIN = 0.05;
/** Seconds after which a shot makes the gun forget which targets it left, and the most that it remembers. */
const SPURNED_FOR = 3;
const MOST_SPURNED = 16;

/** What the game thinks of a whole as this gun's target. −Infinity forbids it. */
export function scoreOf(gun: Gun, root: Collider, callbacks: Callbacks): number {
  const { priority } = gun.spec;
  if (!priority) return 0;
  const ask = (): number => {
    const score = priority(root.handle as never, gun.handle as never);
    return typeof score === "number" && !Number.isNaN(score)
      ? score
      : refuse("step: the result of priority", "a number", score);
  };
  return gun.scores?.get(root) ?? callbacks.run("priority", ask) ?? -Infinity;
}

/** Orders enemies, which come nearest first, by their scores. A tie keeps the present target, and then the nearer. */
export function rank(
  gun: Gun,
  enemies: readonly Collider[],
  present: Collider | undefined,
  callbacks: Callbacks,
): Collider[] {
  const ranks = new Map<Collider, number>();
  for (const { root } of enemies) {
    if (ranks.has(root)) continue;
    const score = scoreOf(gun, root, callbacks);
    const isSpurned = root !== present && Number.isFinite(score) && gun.state.spurned.includes(root);
    ranks.set(root, isSpurned ? score - WIN_BACK_MARGIN * Math.abs(score) : score);
  }
  const rankOf = ({ root }: Collider): number => ranks.get(root) as number;
  return enemies
    .filter((body) => rankOf(body) > -Infinity)
    .sort((a, b) => rankOf(b) - rankOf(a) || +(b.root === present) - +(a.root === present));
}

/** Notes a target that the gun has left for a better one. */
export function spurn({ state }: Gun, left: Collider, now: number): void {
  const others = state.spurned.filter((body) => body.inPlay && body !== left);
  state.spurned = [...others.slice(1 - MOST_SPURNED), left];
  state.spurnedAt = now;
}

/** Call it at each shot. */
export function forgive({ state }: Gun, now: number): void {
  if (state.spurned.length > 0 && now >= state.spurnedAt + SPURNED_FOR) state.spurned = [];
}
