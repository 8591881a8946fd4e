import type { BodyList } from "../bodies/view.js";
import type { Environment } from "../flight/environment.js";
import { MOST_ENDINGS_A_STEP, MOST_SPLASHED_A_STEP } from "../input/limits.js";
import { TICKS_A_SECOND } from "../math/clock.js";
import { Vec } from "../math/vec.js";
import type { ActiveShells } from "./active-shells.js";
import { Blast } from "./blast.js";
import { ContactFinder } from "./contact-finder.js";
import type { FlightContext } from "./flight-context.js";
import { Shell } from "./shell.js";
import type { ShellStore } from "./store.js";

/** Throws if more shells would end in the step, or splash more bodies, than there is memory to report. */
export function refuseOverload(
  env: Environment,
  store: ShellStore,
  context: FlightContext,
  active: ActiveShells,
): void {
  const { scene, space } = env;
  // The active shells are those of the first span. The others can also end if the step goes on well past that.
  const isLong = scene.stepEnd - scene.end > 2 / TICKS_A_SECOND;
  const count = isLong ? store.count : active.count;
  const mayEndTooMany = count > MOST_ENDINGS_A_STEP;
  if (!mayEndTooMany && count * scene.bodies.size <= MOST_SPLASHED_A_STEP) return;

  const [shell, contacts, blast] = [new Shell(), new ContactFinder(space.dimensions), new Blast(space)];
  let [endings, splashed] = [0, 0];
  const fly = (slot: number, near?: BodyList): void => {
    if (!store.load(slot, shell) || (!mayEndTooMany && shell.spec.splash === 0)) return;
    const { spec, expiresAt, startedAt } = shell;
    const touches = contacts.find(shell, context, near) !== undefined;
    if (!touches && expiresAt > scene.stepEnd) return;
    if (++endings > MOST_ENDINGS_A_STEP) refuseStep(`${MOST_ENDINGS_A_STEP} shells may end`);
    if (spec.splash === 0) return;
    const position = touches ? contacts.hit.position : shell.ball.parabola.positionAt(expiresAt - startedAt, new Vec());
    splashed += blast.reach({
      position,
      radius: spec.splash,
      view: context.view,
      time: 0,
      mask: spec.mask,
      ignored: [],
    }).length;
    if (splashed > MOST_SPLASHED_A_STEP) refuseStep(`${MOST_SPLASHED_A_STEP} bodies may be splashed`);
  };
  if (isLong) for (let slot = 0; slot < store.length; slot++) fly(slot);
  else active.forEach({ fly });
}

function refuseStep(limit: string): never {
  throw new RangeError(`step: at most ${limit} in a step; take shorter ones, or remove some`);
}
