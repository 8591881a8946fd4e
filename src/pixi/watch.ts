import type { Container, IParticle, Texture } from "pixi.js";
import { LocalTransform } from "../adapter/flat/local-transform.js";
import { FlatWatch, type FlatWatchable } from "../adapter/flat/watch.js";
import type { Change } from "../adapter/node-watch.js";
import { readParticle } from "./particles.js";
import { readContainer } from "./transform.js";

const local = new LocalTransform();

/** PixiJS counts the edits of a container's transform and of a sprite's picture, for its own cache of bounds. */
export class ContainerWatch extends FlatWatch {
  readonly #container: Container;
  readonly #parent: Container | null;
  #transformEdits = -1;
  #pictureEdits = -1;
  readonly #hasArt: boolean;
  readonly #isVisible: boolean;

  constructor(accessor: FlatWatchable, container: Container, hasArt: boolean) {
    super(accessor);
    this.#container = container;
    this.#parent = container.parent;
    this.#hasArt = hasArt;
    this.#isVisible = container.visible;
  }

  protected compare(): Change {
    const container = this.#container;
    if (container.parent !== this.#parent || container.destroyed) return "edited";
    if (this.#hasArt && !this.#hasSameArt(container)) return "edited";
    if (container._didContainerChangeTick === this.#transformEdits) return "none";
    this.#transformEdits = container._didContainerChangeTick;
    readContainer(container, local);
    return container.visible === this.#isVisible ? this.compareLocal(local) : "edited";
  }

  /** The count misses a hit area, some changes of children, and a Graphics' `cut`, so it is trusted only for a bare sprite. */
  #hasSameArt(container: Container): boolean {
    const isBare = !container.hitArea && container.children.length === 0;
    if (isBare && container._didViewChangeTick === this.#pictureEdits) return true;
    this.#pictureEdits = isBare && container.renderPipeId === "sprite" ? container._didViewChangeTick : -1;
    return this.hasSameDetails();
  }
}

/** A particle that leaves its container ends, so its parent needs no watching. */
export class ParticleWatch extends FlatWatch {
  readonly #particle: IParticle;
  /** `undefined` if its art is not watched. */
  readonly #texture: Texture | undefined;
  readonly #anchorX: number;
  readonly #anchorY: number;

  constructor(accessor: FlatWatchable, particle: IParticle, hasArt: boolean) {
    super(accessor);
    this.#particle = particle;
    this.#texture = hasArt ? particle.texture : undefined;
    this.#anchorX = particle.anchorX;
    this.#anchorY = particle.anchorY;
  }

  protected compare(): Change {
    const particle = this.#particle;
    if (this.#texture) {
      const { texture, anchorX, anchorY } = particle;
      if (texture !== this.#texture || anchorX !== this.#anchorX || anchorY !== this.#anchorY) return "edited";
    }
    readParticle(particle, local);
    return this.compareLocal(local);
  }
}
