import { Plan } from "../aiming/plan.js";
import { Aim } from "../aiming/traverse.js";
import type { Collider } from "../bodies/collider.js";
import { checkWhole } from "../input/checks.js";
import { MOST_BARRELS } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import type { Context } from "../options/context.js";
import { type AnyTurretOptions, readGunSpec } from "../options/turret-options.js";
import { type Gun, STATUSES } from "../turrets/gun.js";
import { houseAngle } from "../turrets/mounting.js";
import {
  bodyPlace,
  type Codec,
  choice,
  fields,
  flag,
  HUGE,
  list,
  mapped,
  number,
  optional,
  shapePlace,
  team,
  usually,
  type ValueOf,
  vector,
  whole,
} from "./codecs.js";
import { data } from "./data.js";

const amount = optional(number());
const switched = optional(flag);
const point = optional(vector());

/** As `addTurret` takes them, which checks them further. A body or a shape is its place in the save's list. */
const OPTIONS = fields({
  shell: fields({
    ...{ speed: amount, radius: amount, fuse: amount, lifetime: amount, damage: amount, splash: amount, drag: amount },
    ...{ gravityScale: amount, pierce: amount, bounce: amount, restitution: amount, friction: amount, mask: amount },
    ...{ friendlyFire: switched, airburst: switched, overfly: switched, data: data("shell") },
    homing: optional(fields({ turnRate: amount, target: optional(bodyPlace) })),
    body: optional(fields({ shape: shapePlace, health: amount, layer: amount, data: data("body") })),
  }),
  ...{ position: point, up: point, mount: optional(bodyPlace), team: optional(team), data: data("turret") },
  ...{ angle: amount, turnRate: amount, elevationRate: amount, range: amount, minRange: amount, tolerance: amount },
  ...{ reload: amount, barrelLength: amount, spread: amount },
  ...{ inheritVelocity: switched, holdFire: switched, waitForAim: switched },
  arc: optional(fields({ from: amount, to: amount })),
  elevationLimits: optional(fields({ min: amount, max: amount })),
  burst: optional(fields({ count: amount, interval: amount })),
  barrels: optional(list(number(), 1, MOST_BARRELS)),
  lead: optional(choice([true, false, "learn"] as const)),
  lob: optional(choice([true, false, "auto"] as const)),
});

const angle = number(-4, 4);
const aim = mapped(
  fields({ angle, elevation: usually(0, angle), time: usually(0, number(0, HUGE)) }),
  (value: Aim) => value,
  (value) => Object.assign(new Aim(), value),
);

/** In the order of the verdicts' numbers. */
const VERDICTS = ["unhittable", "miss", "out-of-range", "out-of-arc", "blocked", "open"];
const verdict: Codec<Plan["verdict"]> = mapped(
  choice(VERDICTS),
  (value: Plan["verdict"]) => VERDICTS[value],
  (word) => VERDICTS.indexOf(word) as Plan["verdict"],
);

const bodies = usually([] as readonly Collider[], list(bodyPlace));
const no = usually(false, flag);
const never = usually(-Infinity, number(-Infinity, HUGE));

const MISS = fields({
  body: bodyPlace,
  isLob: no,
  time: number(0, HUGE),
  verdict,
  blockers: bodies,
  points: list(vector(), 5, 5),
  cell: number(0),
  isFleeting: no,
});

const STATE = fields({
  ...{
    enabled: usually(true, flag),
    trigger: no,
    clicked: no,
    orderedTarget: optional(bodyPlace),
    orderedPoint: point,
  },
  ...{ isAlert: no, isPending: no, isCrowded: no, needsSearch: no, tried: bodies },
  barrel: aim,
  resumesFrom: optional(fields({ barrel: aim, time: number(0, HUGE) })),
  target: optional(bodyPlace),
  status: choice(STATUSES),
  lastShotAt: never,
  restsAt: never,
  burstLeft: usually(0, whole(0, Number.MAX_VALUE)),
  nextBarrel: usually(0, whole()),
  random: whole(-0x80000000, 0x7fffffff),
  spurned: bodies,
  spurnedAt: usually(0, number(0, HUGE)),
  misses: usually([] as readonly ValueOf<typeof MISS>[], list(MISS)),
});

const PLAN = fields({
  body: optional(bodyPlace),
  verdict,
  blocker: optional(bodyPlace),
  /** What the barrel follows, if anything. */
  shot: optional(fields({ aim, point: vector(), spot: point, isLob: no, isOffset: no, reviewAt: never })),
});

export const TURRET = fields({
  id: whole(1),
  options: OPTIONS,
  state: STATE,
  plan: PLAN,
  /** The angle that its parts have turned to, if it has had any. */
  house: optional(angle),
  /** It is here because a shell still names it. */
  removed: no,
});

export type SavedTurret = ValueOf<typeof TURRET>;

export function describeTurret({ id, spec, state, house, removed }: Gun): SavedTurret {
  const { plan } = state;
  const given = spec.options as unknown as SavedTurret["options"];
  const homing = given.shell.homing && { ...given.shell.homing, target: spec.homingTarget };
  const options = { ...given, mount: spec.mount, shell: { ...given.shell, homing } };
  const shot = plan.body ? plan : { ...plan, spot: undefined, isLob: false, isOffset: false };
  return {
    id,
    options,
    state,
    plan: { ...plan, shot: plan.isFollowed ? shot : undefined },
    house: house && !removed ? houseAngle(house) : undefined,
    removed,
  };
}

/** Gives a new gun its options and its memory. The bodies that they name must have their public objects. */
export function buildTurret(name: string, saved: SavedTurret, gun: Gun, context: Context): void {
  const { options, state, removed } = saved;
  const { shot, ...plan } = saved.plan;
  const { homing } = options.shell;
  const shell = { ...options.shell, homing: homing && { ...homing, target: homing.target?.handle } };
  const given = { ...options, shell, mount: options.mount?.handle } as AnyTurretOptions;
  gun.spec = readGunSpec(`${name}.options.`, given, context, removed);
  gun.removed = removed;
  checkWhole(`${name}.state.nextBarrel`, state.nextBarrel, 0, gun.spec.barrels.length - 1);
  checkWhole(`${name}.state.burstLeft`, state.burstLeft, 0, gun.spec.burstInterval > 0 ? gun.spec.burstCount - 1 : 0);
  Object.assign(gun.state, state, {
    plan: Object.assign(new Plan(), plan, shot && { ...shot, spot: shot.spot ?? new Vec(), isFollowed: true }),
  });
}
