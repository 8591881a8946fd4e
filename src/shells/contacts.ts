import { FirstHit } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import { Found, type View } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Fuse, type Shot } from "../flight/fuse.js";
import type { ShellSpec } from "../flight/shell-spec.js";
import type { Source } from "../flight/source.js";
import type { Dimensions } from "../math/space.js";
import type { Shell } from "./shell.js";
import type { Stage } from "./stage.js";

/** Finds a shell's next contact along its present parabola. It changes nothing, so it can be asked again. */
export class Contacts extends FirstHit implements Shot {
  // The shell that is being swept, as its fuse needs it.
  spec!: ShellSpec;
  source!: Source;
  view!: View;
  armedAt = 0;
  readonly #fuse: Fuse;
  readonly #found = new Found();
  readonly #probe = new Probe();
  readonly #placement = new Placement();

  constructor(dimensions: Dimensions) {
    super();
    this.#fuse = new Fuse(dimensions);
  }

  /** The body, with the details in `hit`. `near` holds the bodies to try, if they are known already. */
  find(shell: Shell, stage: Stage, near: Found | undefined): Collider | undefined {
    const { ball, spec, source, progress, launchedAt } = shell;
    const { duration } = ball.parabola;
    const { view, start } = stage;
    const end = Math.min(stage.end, shell.expiresAt);
    this.reset();
    ball.clock = launchedAt - start;
    ball.from = Math.max(0, start - launchedAt, progress.landsAt - launchedAt);
    ball.until = launchedAt + duration <= end || spec.isBeam ? duration : end - launchedAt;
    ball.radius = spec.reach;
    if (ball.from > ball.until) return undefined;
    this.spec = spec;
    this.source = source;
    this.view = view;
    this.armedAt = progress.armedAt - start;

    const { bodies, count } = near ?? this.#found.gather(view, this.#probe.cover(ball), EVERYTHING);
    for (let index = 0; index < count; index++) {
      const body = bodies[index];
      const { self } = body;
      if (!body.inPlay || !source.canHit(spec, body) || self === progress.cargo || progress.passed?.has(self)) continue;
      const isScenery = body.team === undefined;
      ball.bouncy = isScenery && spec.bounce > 0;
      ball.leaving = progress.wall !== undefined && (isScenery || self === progress.wall);
      if (!this.#fuse.touches(this.sweep, ball, body, view.place(body, this.#placement), this)) continue;
      // In the past, a body that has since been killed is there until it was.
      if (self === body || stage.isAlive(body, launchedAt + this.sweep.hit.age)) this.offer(body);
    }
    return this.body;
  }
}
