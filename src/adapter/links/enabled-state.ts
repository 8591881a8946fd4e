interface Switchable {
  enabled: boolean;
  onEnabledSet: (() => void) | undefined;
}

/** Disables a body or a turret while its node is hidden, and then gives it the `enabled` that the game last set. */
export class EnabledState {
  readonly #entity: Switchable;
  readonly #link: { wake(): void } | undefined;
  /** `undefined` while the node is shown. */
  #enabledWhenShown: boolean | undefined;

  /** `link` is for one that does not call `follow` in every step while its node is hidden. */
  constructor(entity: Switchable, link?: { wake(): void }) {
    this.#entity = entity;
    this.#link = link;
  }

  /** Returns true if the node has just come back. */
  follow(isAway: boolean): boolean {
    const entity = this.#entity;
    const wasAway = this.#enabledWhenShown !== undefined;
    const isSettled = isAway ? wasAway && !entity.enabled : !wasAway;
    if (isSettled) return false;
    const enabled = this.#enabledWhenShown ?? entity.enabled;
    this.#remember(undefined);
    entity.enabled = enabled && !isAway;
    if (isAway) this.#remember(enabled);
    return !isAway;
  }

  /** A restored world does not say who disabled an entity. If its node is or was hidden, we take it that we did. */
  resync(isAway: boolean): void {
    const isPooled = !this.#entity.enabled && (isAway || this.#enabledWhenShown !== undefined);
    this.#remember(isPooled ? true : undefined);
  }

  #remember(enabledWhenShown: boolean | undefined): void {
    this.#enabledWhenShown = enabledWhenShown;
    this.#entity.onEnabledSet = enabledWhenShown === undefined ? undefined : (): void => this.#noteSet();
  }

  #noteSet(): void {
    this.#enabledWhenShown = this.#entity.enabled;
    this.#link?.wake();
  }
}
