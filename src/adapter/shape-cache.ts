/** Lets equal figures share one shape, for as long as some body uses it. */
export class ShapeCache<Shape extends object> {
  readonly #shapes = new Map<string, WeakRef<Shape>>();
  readonly #sweeper = new FinalizationRegistry<string>((key) => {
    if (!this.#shapes.get(key)?.deref()) this.#shapes.delete(key);
  });

  /** `key` must describe all that `build` depends on. */
  get(key: string, build: () => Shape): Shape {
    const known = this.#shapes.get(key)?.deref();
    if (known) return known;
    const shape = build();
    this.#shapes.set(key, new WeakRef(shape));
    this.#sweeper.register(shape, key);
    return shape;
  }
}
