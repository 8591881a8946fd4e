/** Makes assigning to a reading throw in sloppy JavaScript too, where it would otherwise be dropped without a word. */
export function guardReadings(prototype: object, owner: string, hints: Record<string, string> = {}): void {
  for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (!get || set) continue;
    Object.defineProperty(prototype, name, {
      get,
      set(): never {
        throw new TypeError(`${owner}.${name} must not be assigned: ${hints[name] ?? "it can only be read"}`);
      },
    });
  }
}
