/** A side: any string or number. */
export type Team = string | number;

// The kinds of body, as bits, so that a search can skip whole branches. The rest of the bits stand for teams.
export const STILL_SCENERY = 1;
export const MOVING_SCENERY = 2;
export const SCENERY = STILL_SCENERY | MOVING_SCENERY;
export const COVER = 4;
/** Every team that came too late for a bit of its own. */
const OTHER_TEAMS = 8;
/** A search without this bit leaves out the bodies that shells with a team carry. No body has it as its kind. */
export const SHELL_BODIES = 0x20000000;
export const EVERYTHING = 0x3fffffff;
export const TEAMED = EVERYTHING & ~(SCENERY | COVER);
const MOST_BITS = 25;

export type Alliances = ReadonlyMap<Team, readonly Team[]>;

/** Who is on whose side. */
export class Teams {
  /** The allies of each team that has any. It is replaced and never edited. */
  alliances: Alliances = new Map();
  readonly #bits = new Map<Team, number>();

  areFriends(a: Team | undefined, b: Team | undefined): boolean {
    if (a === undefined || b === undefined) return false;
    return a === b || (this.alliances.size > 0 && (this.alliances.get(a)?.includes(b) ?? false));
  }

  setAllied(a: Team, b: Team, allied: boolean): void {
    const alliances = new Map(this.alliances);
    for (const [team, other] of [
      [a, b],
      [b, a],
    ]) {
      const allies = [...(alliances.get(team) ?? []).filter((ally) => ally !== other), ...(allied ? [other] : [])];
      if (allies.length > 0) alliances.set(team, allies);
      else alliances.delete(team);
    }
    this.alliances = alliances;
  }

  kindOf(team: Team | undefined): number {
    if (team === undefined) return SCENERY;
    let bit = this.#bits.get(team);
    if (!bit && this.#bits.size < MOST_BITS) {
      bit = 16 << this.#bits.size;
      this.#bits.set(team, bit);
    }
    return bit ?? OTHER_TEAMS;
  }

  /** The bits that match every friend of a team other than shells, and maybe other bodies. */
  friendsOf(team: Team | undefined): number {
    if (team === undefined) return 0;
    let kinds = this.kindOf(team);
    if (this.alliances.size > 0) for (const ally of this.alliances.get(team) ?? []) kinds |= this.kindOf(ally);
    return kinds;
  }

  /** The bits that match every enemy of a team, and maybe other bodies. */
  enemiesOf(team: Team | undefined): number {
    return (TEAMED & ~this.friendsOf(team)) | OTHER_TEAMS;
  }
}
