import type { Container, IParticle, ParticleContainer } from "pixi.js";
import type { LocalTransform } from "../adapter/flat/local-transform.js";
import { framed, type Outline } from "../adapter/flat/outline.js";
import { changesOf, hasSameItems } from "../adapter/list-changes.js";

/** What the adapter can link to a body. */
export type PixiNode = Container | IParticle;

interface Membership {
  readonly list: ParticleList;
  onRemoved: (() => void) | undefined;
}

export function isParticle(node: PixiNode): node is IParticle {
  return (node as Container).children === undefined && (node as IParticle).anchorX !== undefined;
}

export function readParticle(particle: IParticle, out: LocalTransform): void {
  out.x = particle.x;
  out.y = particle.y;
  out.rotation = particle.rotation;
  out.inner.setScale(particle.scaleX, particle.scaleY, 0, 0);
}

/** Its frame, less what an atlas has trimmed. */
export function outlinesOfParticle({ texture: { orig, trim }, anchorX, anchorY }: IParticle): Outline[] {
  const { x, y, width, height } = trim ?? { x: 0, y: 0, width: orig.width, height: orig.height };
  return [framed("rectangle", width, height, x - anchorX * orig.width, y - anchorY * orig.height)];
}

/** Gives particles what containers have and they lack: a parent, and word of their end. */
export class ParticleRegistry {
  readonly #lists = new WeakMap<ParticleContainer, ParticleList>();
  readonly #members = new WeakMap<IParticle, Membership>();
  /** For finding the container of a particle that no scan has seen yet. */
  readonly #containers = new Set<WeakRef<ParticleContainer>>();

  /** Starts to keep track of a container's particles. */
  listOf(container: ParticleContainer): ParticleList {
    const known = this.#lists.get(container);
    if (known) return known;
    const list = new ParticleList(container, this.#members);
    this.#lists.set(container, list);
    this.#containers.add(new WeakRef(container));
    container.once("destroyed", () => list.scan([]));
    return list;
  }

  containerOf(particle: IParticle): ParticleContainer | undefined {
    return this.#members.get(particle)?.list.container;
  }

  /** Like `containerOf`, but also finds a particle that was added since the last step. */
  find(particle: IParticle): ParticleContainer | undefined {
    if (this.#members.has(particle)) return this.containerOf(particle);
    for (const reference of this.#containers) {
      const container = reference.deref();
      if (!container || container.destroyed) this.#containers.delete(reference);
      else if (container.particleChildren.lastIndexOf(particle) >= 0) this.listOf(container).admit(particle);
    }
    return this.containerOf(particle);
  }

  onRemoved(particle: IParticle, listener: () => void): void {
    const member = this.#members.get(particle);
    if (member) member.onRemoved = listener;
  }
}

/** The particles of one container, as of the last scan. PixiJS announces no changes, and games edit the array directly. */
export class ParticleList {
  readonly container: ParticleContainer;
  readonly #members: WeakMap<IParticle, Membership>;
  #particles: IParticle[] = [];
  /** Particles that have joined, and that `takeNew` has not yet handed out. */
  readonly #newcomers = new Set<IParticle>();

  constructor(container: ParticleContainer, members: WeakMap<IParticle, Membership>) {
    this.container = container;
    this.#members = members;
  }

  /** Hands out each particle that has joined, once. If the caller throws, the rest wait for the next call. */
  *takeNew(): Generator<IParticle> {
    for (const particle of this.#newcomers) {
      this.#newcomers.delete(particle);
      if (this.#members.get(particle)?.list === this) yield particle;
    }
  }

  /** Ends the particles that have left since the last scan, and takes in those that have joined. */
  scan(present: readonly IParticle[] = this.container.particleChildren): void {
    const before = this.#particles;
    if (hasSameItems(before, present)) return;
    const { removed, added } = changesOf(before, present);
    const isOwn = (particle: IParticle): boolean => this.#members.get(particle)?.list === this;
    for (const particle of removed) if (isOwn(particle)) this.#end(particle);
    for (const particle of added) if (!isOwn(particle)) this.#join(particle);
    this.#particles = [...present];
  }

  /** Takes in one new particle ahead of the next scan. */
  admit(particle: IParticle): void {
    this.#join(particle);
    this.#particles.push(particle);
  }

  #join(particle: IParticle): void {
    // It may come from another container that has not been scanned yet.
    this.#end(particle);
    this.#members.set(particle, { list: this, onRemoved: undefined });
    this.#newcomers.add(particle);
  }

  #end(particle: IParticle): void {
    this.#members.get(particle)?.onRemoved?.();
    this.#members.delete(particle);
  }
}
