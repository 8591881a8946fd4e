import { AimSearchState } from "../aiming/aim-search.js";
import { MISS, OPEN, Plan, TRACKING_MODES, type Verdict } from "../aiming/plan.js";
import { Aim } from "../aiming/turn-limits.js";
import type { Collider } from "../bodies/collider.js";
import {
  bodyPlace,
  type Codec,
  choice,
  type Decoded,
  fields,
  flag,
  HUGE,
  instance,
  list,
  mapped,
  number,
  optional,
  orNew,
  placeIn,
  usually,
  vector,
  whole,
} from "../codecs/codecs.js";
import type { Engine } from "../engine/engine.js";
import { gunSpecOf } from "../engine/gun-specs.js";
import type { DimensionRules, TurretContext } from "../engine/rules.js";
import { checkWhole, refuse } from "../input/checks.js";
import { assign } from "../math/assign.js";
import { Vec } from "../math/vec.js";
import { checkCarrier, type GivenTurret } from "../options/turret-options.js";
import { Gun } from "../turrets/gun.js";
import { GunState, type TurretStatus } from "../turrets/gun-state.js";
import { turretFrameAngle } from "../turrets/mounting.js";
import { Reloader } from "../turrets/reloader.js";
import { SearchState } from "../turrets/search-state.js";

export const turretPlace = placeIn(({ turrets }) => turrets) as Codec<Gun>;

const no = usually(false, flag);
const never = usually(-Infinity, number(-Infinity, HUGE));
const notYet = usually(Infinity, number(-HUGE));
const body = optional(bodyPlace);
const bodies = usually([] as readonly Collider[], list(bodyPlace));
const count = usually(0, whole());
const angle = number(-4, 4);

const AIM = instance(Aim, {
  angle,
  elevation: usually(0, angle),
  time: usually(0, number(0, HUGE)),
  power: usually(1, number(0, 1)),
});

/** In the order of the verdicts' numbers. */
const VERDICTS = ["miss", "unhittable", "out-of-range", "out-of-arc", "blocked", "open"];

const verdict = mapped(
  choice(VERDICTS),
  (value: Verdict) => VERDICTS[value],
  (word) => VERDICTS.indexOf(word) as Verdict,
);

const PLAN = instance(Plan, {
  body,
  verdict,
  blocker: body,
  tracking: usually("none" as const, choice(TRACKING_MODES)),
  aim: orNew(Aim, AIM),
  point: orNew(Vec, vector()),
  spot: orNew(Vec, vector()),
  isLob: no,
  reviewAt: never,
});

const RELOADER = instance<Reloader, "loadedAt" | "isEmpty">(Reloader, {
  cooledAt: usually(-Infinity, number()),
  refilledAt: usually(-Infinity, number()),
  spent: count,
  burstLeft: usually(0, whole(0, Number.MAX_VALUE)),
  nextBarrel: count,
});

const SEARCH = instance<SearchState, "isCrowd" | "hasSavings" | "isDeepInDebt" | "hasScanned">(SearchState, {
  budget: number(-100, 100),
  enemies: count,
  queue: bodies,
  cursor: count,
  wantsAnother: no,
  centreVerdict: usually(MISS as Verdict, verdict),
});

const AIM_SEARCH = instance(AimSearchState, {
  body,
  cursor: count,
  round: count,
  flights: count,
  best: orNew(Aim, AIM),
  miss: usually(Infinity, number(-1)),
  stride: usually(0, number(0, 4)),
  failures: usually(0, whole(0, 6)),
});

const STATUSES = Object.keys({
  idle: 0,
  unhittable: 0,
  "out-of-range": 0,
  "out-of-arc": 0,
  blocked: 0,
  turning: 0,
  reloading: 0,
  "winding-up": 0,
  waiting: 0,
  ready: 0,
  empty: 0,
} satisfies Record<TurretStatus, 0>) as TurretStatus[];

const STATE = instance(GunState, {
  enabled: usually(true, flag),
  isWrecked: no,
  trigger: no,
  clicked: no,
  orderedTarget: body,
  isOrderedAtFriend: no,
  orderedPoint: optional(vector()),
  hasNews: no,
  isPending: no,
  barrel: AIM,
  resumesFrom: optional(fields({ barrel: AIM, time: number(0, HUGE) })),
  target: body,
  status: choice(STATUSES),
  restsAt: never,
  woundAt: notYet,
  random: whole(-0x80000000, 0x7fffffff),
  recentlyDropped: bodies,
  droppedAt: usually(0, number(0, HUGE)),
  challengedAt: notYet,
  plan: orNew(Plan, PLAN),
  reloader: orNew(Reloader, RELOADER),
  search: orNew(SearchState, SEARCH),
  aimSearch: orNew(AimSearchState, AIM_SEARCH),
});

const TURRET_FIELDS = {
  hasPriority: no,
  state: STATE,
  /** The angle that its parts have turned to, if it has had any. */
  frameAngle: optional(angle),
  /** It is here because a shell still names it. */
  removed: no,
};
export type SavedTurret = Decoded<typeof TURRET_FIELDS> & { id: number; options: GivenTurret };

export function turretCodec({ turretOptions }: DimensionRules): Codec<SavedTurret> {
  return fields({ id: whole(1), options: turretOptions.codec, ...TURRET_FIELDS });
}

export function describeTurret(gun: Gun, { missingFunctions }: Engine): SavedTurret {
  const { id, spec, turretFrame, removed } = gun;
  const state = gun.state.clone();
  const { body, verdict, blocker, tracking } = state.plan;
  // What is left over from an earlier plan says nothing.
  if (tracking === "none") state.plan = assign(new Plan(), { body, verdict, blocker });
  if (!body) assign(state.plan, { spot: new Vec(), isLob: false });
  const hasPriority = !removed && (spec.priority !== undefined || missingFunctions.has(gun));
  const frameAngle = turretFrame && !removed ? turretFrameAngle(turretFrame) : undefined;
  return { id, options: spec.given, hasPriority, state, frameAngle, removed };
}

/** The bodies that it names must have their public objects. They are not built yet, so `checkMount` comes later. */
export function buildTurret(name: string, { id, options, state, removed }: SavedTurret, context: TurretContext): Gun {
  const prefix = `${name}.options.`;
  const spec = gunSpecOf(prefix, context.space.turretOptions.read(prefix, options, context), context);
  const { reloader, plan } = state;
  checkWhole(`${name}.state.reloader.nextBarrel`, reloader.nextBarrel, 0, spec.barrels.length - 1);
  checkWhole(
    `${name}.state.reloader.burstLeft`,
    reloader.burstLeft,
    0,
    spec.burst?.interval ? spec.burst.count - 1 : 0,
  );
  checkWhole(`${name}.state.reloader.spent`, reloader.spent, 0, (spec.magazine?.size ?? 1) - 1);
  if (plan.verdict === OPEN && !plan.body && !state.orderedPoint)
    refuse(`${name}.state.plan.body`, "a body for an open plan", undefined);
  return assign(new Gun(id, spec), { state, removed });
}

export function checkMount(name: string, { spec: { mount }, removed }: Gun): void {
  if (mount?.removed && !removed) throw new RangeError(`${name}.options.mount must be a body in the world`);
  if (mount) checkCarrier(`${name}.options.mount`, mount);
}
