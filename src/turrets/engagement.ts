import type { AimSolver } from "../aiming/aim-solver.js";
import { QUICK, type SearchHints } from "../aiming/opening-search.js";
import { OPEN, Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { isDoomed } from "../bodies/health.js";
import type { Environment } from "../flight/environment.js";
import type { Gun } from "./gun.js";
import { type Arrangement, mayTakeOver, noteDropped, noteLeaders, rank, scoreOf } from "./priorities.js";
import type { Tracking } from "./tracking.js";

/**
 * One gun's choice of target during one look: it checks the present target, and tries enemies that might replace it.
 */
export class Engagement {
  readonly solver: AimSolver;
  /** The body that the gun was ordered to attack, if that body is in play. */
  order: Collider | undefined;
  /** The gun's plan has been checked, or made, during this look. */
  isChecked = false;
  /** The gun has taken a new target in this look. Enemies come best first, so no later one can beat it. */
  hasNewTarget = false;
  /** What came of the quick try at the nearest enemy in this look, if there has been one. */
  readonly nearest: Plan;

  readonly #env: Environment;
  readonly #tracking: Tracking;
  readonly #previous: Plan;
  readonly #draft: Plan;
  #gun!: Gun;
  #shooter!: Shooter;
  /** The score that an enemy must beat, once that has been asked for. */
  #scoreToBeat: number | undefined;

  constructor(env: Environment, solver: AimSolver, tracking: Tracking) {
    this.solver = solver;
    this.#env = env;
    this.#tracking = tracking;
    [this.nearest, this.#previous, this.#draft] = [0, 1, 2].map(() => env.scratch.add(new Plan()));
    env.scratch.add(this);
  }

  begin(gun: Gun, shooter: Shooter): this {
    const { state } = gun;
    const ordered = state.orderedTarget;
    if (ordered && !state.isOrderedAtFriend && shooter.source.isFriend(ordered)) state.orderedTarget = undefined;
    this.order = state.orderedTarget?.inPlay ? state.orderedTarget : undefined;
    this.#gun = gun;
    this.#shooter = shooter;
    this.#scoreToBeat = undefined;
    this.isChecked = this.hasNewTarget = false;
    this.nearest.reset();
    return this;
  }

  clear(): void {
    this.order = this.#gun = undefined as never;
  }

  /** The gun has a shot at its target. */
  get isEngaged(): boolean {
    return this.#gun.state.plan.verdict === OPEN;
  }

  /** The gun has a shot, and no other enemy could replace its target. */
  get isFinal(): boolean {
    const { spec, state } = this.#gun;
    return this.isEngaged && (this.order !== undefined || (!spec.priority && !state.search.wantsAnother));
  }

  /** Drops a target that the gun may no longer pick. Checks the shot too, if that is due or the part aimed at is gone. */
  review(isDue: boolean, isRoutine: boolean): void {
    const { state } = this.#gun;
    const { plan, target, search } = state;
    if (!this.isEngaged) return;
    if (!target || !this.#mayPick(target)) {
      plan.reset();
    } else if (isDue || !plan.body?.inPlay) {
      const before = this.#env.work;
      const isForbidden = !this.order && this.#scoreOf(target) === -Infinity;
      // A gun that has run up a debt in a crowd does not search for a new opening when the old one shuts.
      const effort = search.isCrowd && search.isDeepInDebt ? "quick" : "full";
      const hints = {
        previous: this.#previous.copy(plan),
        effort,
        needsNoReason: true,
        isRoutine,
        isThrifty: search.isCrowd,
      } as const;
      if (isForbidden) plan.reset();
      else this.solver.plan(this.#shooter, target, plan, hints);
      search.payForCheck(this.#env.work - before, this.#env.space.dimensions);
      this.isChecked = true;
      // A barrel that is on its target is keeping up, so only a turning one can be outrun.
      search.wantsAnother = this.isEngaged && state.status === "turning" && this.#isOutrun(plan.body as Collider);
    }
    search.wantsAnother = this.isEngaged && !this.order && (search.wantsAnother || isDoomed(plan.body as Collider));
  }

  /**
   * The enemies that score more than the present target, best first. `areAll` says that none in view is left out.
   * `arrange` gives the order for equal scores, and may leave more out.
   */
  rank(enemies: readonly Collider[], areAll = true, arrange?: Arrangement): readonly Collider[] {
    const gun = this.#gun;
    if (!gun.spec.priority || this.order) return enemies;
    const leaders = rank(gun, enemies, this.#toBeat(), this.#env.scene.callbacks, arrange);
    if (areAll) noteLeaders(gun, leaders);
    return leaders;
  }

  /** Tries the centres of a root and its parts. The root must come from `rank`, as its score is not checked again. */
  tryQuickly(root: Collider): boolean {
    return this.#try(root, (plan) => this.solver.plan(this.#shooter, root, plan, QUICK));
  }

  /** The same, but it keeps the reason why there is no shot. */
  tryNearest(root: Collider, effort: SearchHints["effort"]): void {
    this.#try(root, (plan) => {
      const isOpen = this.solver.plan(this.#shooter, root, plan, { effort });
      if (!isOpen) this.nearest.copy(plan);
      return isOpen;
    });
  }

  /** Tries the centre of one body or part, which must come from `rank`. */
  tryMember(body: Collider): boolean {
    const [solver, shooter] = [this.solver, this.#shooter];
    return this.#try(body, (plan) => {
      if (!solver.planMember(shooter, body, plan, QUICK)) return false;
      // Prefer a shot at the root to one at a part that happens to be nearer.
      return (
        body === body.root ||
        solver.plan(shooter, body.root, plan, { previous: this.#previous.copy(plan), effort: "quick" })
      );
    });
  }

  /** Tries a root's centre and openings. It may have waited in the queue, so its score is checked again. */
  tryInFull(root: Collider): boolean {
    const hints = { needsNoReason: true, isThrifty: this.#gun.state.search.isCrowd };
    return this.tryWith(root, (plan) => this.solver.plan(this.#shooter, root, plan, hints));
  }

  /** Takes a body if the gun may pick it, it is better than its target, and `planFor` finds a shot. */
  tryWith(body: Collider, planFor: (plan: Plan) => boolean): boolean {
    return this.wants(body) && this.#try(body, planFor);
  }

  wants(body: Collider): boolean {
    const root = this.order ? body : body.root;
    return this.#mayPick(root) && (!!this.order || !this.#gun.spec.priority || this.#scoreOf(root) > this.#toBeat());
  }

  #try(body: Collider, planFor: (plan: Plan) => boolean): boolean {
    const gun = this.#gun;
    const { state } = gun;
    const { search } = state;
    const root = this.order ?? body.root;
    const present = this.isEngaged ? state.target : undefined;
    const isContested = present !== undefined && !search.wantsAnother;
    if (root === present || (!this.order && isDoomed(body))) return false;
    if (isContested && !mayTakeOver(gun, root, this.#shooter.now)) return false;
    if ((present && this.#isOutrun(body)) || !planFor(this.#draft.reset(body))) return false;

    if (present && isContested) noteDropped(gun, present, this.#shooter.now);
    state.target = root;
    state.plan.copy(this.#draft);
    search.wantsAnother = !present && this.#isOutrun(body);
    this.#scoreToBeat = undefined;
    this.isChecked = true;
    this.hasNewTarget = !search.wantsAnother;
    return true;
  }

  #mayPick(root: Collider): boolean {
    const { source, weapon } = this.#shooter;
    if (this.order) return root === this.order;
    const isPickable = (member: Collider): boolean => source.canPick(weapon.shell, member);
    return source.team !== undefined && root === root.root && (isPickable(root) || root.members().some(isPickable));
  }

  #isOutrun(body: Collider): boolean {
    return !this.order && this.#tracking.isOutrun(this.#shooter, body);
  }

  #toBeat(): number {
    const { target, search } = this.#gun.state;
    this.#scoreToBeat ??= this.isEngaged && target && !search.wantsAnother ? this.#scoreOf(target) : -Infinity;
    return this.#scoreToBeat;
  }

  #scoreOf(root: Collider): number {
    return scoreOf(this.#gun, root, this.#env.scene.callbacks);
  }
}
