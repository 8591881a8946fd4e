/** Lets equal outlines share one shape, for as long as some body uses it. */
export class ShapeCache<Shape extends object> {
  readonly #shapes = new Map<string | number, WeakRef<Shape>>();
  readonly #sweeper = new FinalizationRegistry<string | number>((key) => {
    if (!this.#shapes.get(key)?.deref()) this.#shapes.delete(key);
  });

  /** `key` must describe all that `build` depends on. */
  get(key: string | number, build: () => Shape): Shape {
    const known = this.#shapes.get(key)?.deref();
    if (known) return known;
    const shape = build();
    this.#shapes.set(key, new WeakRef(shape));
    this.#sweeper.register(shape, key);
    return shape;
  }
}
