import { Contact, Path } from "../collision/contact.js";
import { type Bounds, OUTSIDE, type Surface } from "../collision/geometry.js";

const shrunk = new Path();
const found = new Contact();
const grown = new Contact();

/** A mesh or a point cloud at another size. The path is scaled instead, so that any number of sizes share one tree. */
export class Scaled implements Surface {
  readonly isThin = true;
  readonly #surface: Surface;
  readonly #factor: number = 1;
  #outer: Contact | undefined;

  constructor(surface: Surface, factor: number) {
    this.#surface = surface;
    this.#factor = factor;
  }

  sweep(path: Path, contact: Contact, bounds: Bounds): boolean {
    const shrink = 1 / this.#factor;
    shrunk.copy(path);
    shrunk.start.scale(shrink);
    shrunk.travel.scale(shrink);
    shrunk.radius *= shrink;
    shrunk.slack *= shrink;
    this.#outer = contact;
    found.reset().filter = contact.filter && this.#counts;
    if (!this.#surface.sweep(shrunk, found, bounds) || !contact.take(this.#grow(found))) return false;
    contact.primitive = found.primitive;
    return true;
  }

  primitiveAt(): number {
    return OUTSIDE;
  }

  surfacePoints(): number[] {
    return Array.from(this.#surface.surfacePoints(), (value) => value * this.#factor);
  }

  #grow(touch: Contact): Contact {
    grown.reset().take(touch);
    grown.point.scale(this.#factor);
    grown.gap *= this.#factor;
    return grown;
  }

  readonly #counts = (touch: Contact): boolean => this.#outer?.filter?.(this.#grow(touch)) ?? true;
}
