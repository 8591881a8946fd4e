/** The world's events, in which a hit, and each body that a splash reaches, also names the game's own objects. */
export type WithStruck<Event, Struck> = Event extends Record<"type", "hit" | "expire"> &
  Partial<Record<"splash", (infer Reached)[]>>
  ? Omit<Event, "splash"> & {
      /** For a shell with `splash`: the bodies in reach and not covered, nearest first. */
      splash?: (Reached & Struck)[];
    } & (Event extends Record<"type", "hit"> ? Struck : unknown)
  : Event;
