import type { Collider } from "../bodies/collider.js";
import type { Callbacks } from "../input/callbacks.js";
import { refuse } from "../input/checks.js";
import { TICK_ROUNDING } from "../math/clock.js";
import type { Gun } from "./gun.js";

/** Seconds for which a target that was lately dropped must lead again before it wins the gun back. */
const WIN_BACK_AFTER = 0.4;
/** Seconds after which a shot makes the gun forget which targets it dropped, and the most that it remembers. */
const REMEMBERED_FOR = 3;
const MOST_REMEMBERED = 16;

/** The score that the gun's `priority` gives a root. −Infinity forbids it as a target. */
export function scoreOf(gun: Gun, root: Collider, callbacks: Callbacks): number {
  const { priority } = gun.spec;
  if (!priority) return 0;
  const ask = (): number => {
    const score = priority(root.handle as never, gun.handle as never);
    return typeof score === "number" && !Number.isNaN(score)
      ? score
      : refuse("step: the result of priority", "a number", score);
  };
  return callbacks.run("priority", ask) ?? -Infinity;
}

export type Arrangement = (bodies: Collider[]) => readonly Collider[];

/** The enemies that score more than `least`, best first. Equal scores keep their order, or take that of `arrange`. */
export function rank(
  gun: Gun,
  enemies: readonly Collider[],
  least: number,
  callbacks: Callbacks,
  arrange: Arrangement = (bodies) => bodies,
): Collider[] {
  const scores = new Map<Collider, number>();
  const leaders = enemies.filter(({ root }) => {
    const score = (root.parts.length > 0 ? scores.get(root) : undefined) ?? scoreOf(gun, root, callbacks);
    if (score > least || root.parts.length > 0) scores.set(root, score);
    return score > least;
  });
  return arrange(leaders)
    .map((body) => ({ body, score: scores.get(body.root) as number }))
    .sort((a, b) => b.score - a.score || 0)
    .map(({ body }) => body);
}

/**
 * Whether an enemy with a better score may replace the present target. An enemy that was lately dropped must keep its
 * lead for a moment. It must also wait until the barrel has reached the present target and any loaded shell is fired.
 * This stops a gun from dithering between two nearly equal targets.
 */
export function mayTakeOver({ state, spec }: Gun, root: Collider, now: number): boolean {
  if (!state.recentlyDropped.includes(root)) return true;
  state.challengedAt = Math.min(state.challengedAt, now);
  const { status } = state;
  const isBusy = status === "turning" || (!spec.holdFire && (status === "ready" || status === "winding-up"));
  return now >= state.challengedAt + WIN_BACK_AFTER - TICK_ROUNDING && !isBusy;
}

/** Resets the wait to win the gun back, unless a dropped target is among `leaders`: all that outscore the target. */
export function noteLeaders({ state }: Gun, leaders: readonly Collider[]): void {
  const isChallenged = (dropped: Collider): boolean => leaders.some(({ root }) => root === dropped);
  if (state.challengedAt < Infinity && !state.recentlyDropped.some(isChallenged)) state.challengedAt = Infinity;
}

/** Notes a target that the gun has left for a better one. */
export function noteDropped({ state }: Gun, dropped: Collider, now: number): void {
  const others = state.recentlyDropped.filter((body) => body.inPlay && body !== dropped);
  state.recentlyDropped = [...others.slice(1 - MOST_REMEMBERED), dropped];
  state.droppedAt = now;
  state.challengedAt = Infinity;
}

/** Called at each shot. Forgets the dropped targets once the last was dropped long enough ago. */
export function forgetDropped({ state }: Gun, now: number): void {
  if (state.recentlyDropped.length > 0 && now >= state.droppedAt + REMEMBERED_FOR) state.recentlyDropped = [];
}
