import type { Dimension } from "../../index.js";
import type { EngineBinding } from "../binding.js";
import { type AnyBody, type AnyTurret, type AnyWorld, type Entity, isTurret, parentOf } from "../core.js";
import type { ScenePose } from "../poses.js";
import { BodyHierarchy } from "./body-hierarchy.js";
import { DetachedObjects } from "./detached-objects.js";
import { generatedPartOf, generatedPartsIn } from "./generated-parts.js";
import { isImplicitMount } from "./implicit-mount.js";
import type { Link, LinkContext } from "./link.js";
import { LinkCache } from "./link-cache.js";

/**
 * All the links between one scene and one world. They are found through the world's own bodies and turrets, so
 * whatever a restore brings back or takes away, its links come and go with it.
 */
export class Links<D extends Dimension, SceneNode extends object> implements LinkContext<D, SceneNode> {
  readonly world: AnyWorld<D>;
  readonly binding: EngineBinding<D, SceneNode>;
  rate = 1;
  readonly #byEntity = new WeakMap<Entity<D>, Link<D, SceneNode>[]>();
  /** A node keeps those that were removed, which a restore may bring back, until it is given a new one. */
  readonly #bodies = new WeakMap<SceneNode, AnyBody<D>[]>();
  readonly #turrets = new WeakMap<SceneNode, AnyTurret<D>>();
  readonly #instanced = new WeakSet<SceneNode>();
  readonly #watched = new WeakSet<SceneNode>();
  readonly #detached: DetachedObjects<D, SceneNode>;
  readonly #bodyLinks: LinkCache<D, SceneNode>;
  readonly #turretLinks: LinkCache<D, SceneNode>;
  /** Made when first needed in a step. */
  #hierarchy: BodyHierarchy<D> | undefined;
  /** The world's, when we last looked. */
  #time: number;

  constructor(world: AnyWorld<D>, binding: EngineBinding<D, SceneNode>) {
    this.world = world;
    this.binding = binding;
    this.#detached = new DetachedObjects(world, binding.graph);
    this.#bodyLinks = new LinkCache<D, SceneNode>(world.bodies, (entity) => this.linksOf(entity));
    this.#turretLinks = new LinkCache<D, SceneNode>(world.turrets, (entity) => this.linksOf(entity));
    this.#time = world.time;
  }

  bodiesOf(node: SceneNode): AnyBody<D>[] {
    return this.#bodies.get(node)?.filter((body) => !body.removed) ?? [];
  }

  bodyOf(node: SceneNode): AnyBody<D> | undefined {
    return this.#bodies.get(node)?.find((body) => !body.removed);
  }

  soleBodyOf(node: SceneNode): AnyBody<D> | undefined {
    return this.#instanced.has(node) ? undefined : this.bodyOf(node);
  }

  turretOf(node: SceneNode): AnyTurret<D> | undefined {
    const turret = this.#turrets.get(node);
    return turret?.removed ? undefined : turret;
  }

  linksOf(entity: Entity<D> | undefined): readonly Link<D, SceneNode>[] {
    return (entity && this.#byEntity.get(entity)) ?? [];
  }

  leaderOf(entity: Entity<D> | undefined): Link<D, SceneNode> | undefined {
    return this.linksOf(entity).find((link) => link.owned);
  }

  frameOf(entity: Entity<D> | undefined): ScenePose<D> {
    if (!entity) return this.binding.poses.origin;
    const link = isTurret(entity) ? this.linksOf(entity)[0] : this.leaderOf(entity);
    return (
      link?.frame?.() ??
      (isTurret(entity) ? this.binding.poses.frameOfTurret(entity) : this.binding.poses.poseOf(entity))
    );
  }

  spanOf(body: AnyBody<D>): number {
    this.#hierarchy ??= new BodyHierarchy(this.world);
    return this.#hierarchy.spanOf(body);
  }

  /** A body or a turret has one leader, the latest, and any number of followers. */
  attach(entity: Entity<D>, link: Link<D, SceneNode>): void {
    const leader = link.owned && this.leaderOf(entity);
    if (leader) this.#disown(leader.node, entity);
    this.#setLinks(entity, [...this.linksOf(entity).filter((other) => other !== leader), link]);
    if (this.#watched.has(link.node)) return;
    this.#watched.add(link.node);
    this.binding.graph.onDestroyed?.(link.node, () => this.#end(link.node));
  }

  giveBodies(node: SceneNode, bodies: AnyBody<D>[], areInstances: boolean): void {
    this.#bodies.set(node, bodies);
    this.#instanced[areInstances ? "add" : "delete"](node);
    this.#detached.reset(node);
  }

  giveTurret(node: SceneNode, turret: AnyTurret<D>): void {
    this.#turrets.set(node, turret);
    this.#detached.reset(node);
  }

  /** The body that the game knows a generated part by, or a stand if its gun has one; any other body itself. */
  ownerOf(body: AnyBody<D>): AnyBody<D> {
    const gun = isImplicitMount(body) ? this.leaderOf(body)?.node : undefined;
    if (gun) return this.bodyOf(gun) ?? body;
    const generated = generatedPartOf(body);
    if (!generated) return body;
    // The world no longer finds an owner that the game has removed since its query.
    for (let above = parentOf(body); above; above = parentOf(above)) {
      if (!isTurret(above) && above.id === generated.ownerId) return above;
    }
    return this.world.body(generated.ownerId) ?? body;
  }

  identify(body: AnyBody<D>, part: number): object {
    const owner = this.ownerOf(body);
    const link = this.leaderOf(owner) ?? this.linksOf(owner)[0];
    return link?.identify?.(part, generatedPartOf(body)?.key) ?? {};
  }

  /** Notices that the game has restored the world, or stepped it by hand. */
  catchUp(): void {
    if (this.world.time !== this.#time) this.resync(false);
  }

  /** Notices what has been restored, has left the scene or has come back. */
  sync(): void {
    this.catchUp();
    this.#hierarchy = undefined;
    for (const entity of this.#detached.reattach()) this.leaderOf(entity)?.refresh?.();
    if (!this.binding.graph.membership) return;
    const leavers = new Map<SceneNode, Entity<D>[]>();
    for (const cache of [this.#bodyLinks, this.#turretLinks]) {
      cache.current().owned.forEach((entities, node) => {
        if (this.#detached.hasLeft(node)) leavers.set(node, [...(leavers.get(node) ?? []), ...entities]);
      });
    }
    if (leavers.size > 0) this.#detached.detach(leavers);
  }

  /** With `mustFollow` every node is put where its body is; without, only those that the game has not moved. */
  resync(mustFollow: boolean): void {
    const generatedParts = generatedPartsIn(this.world);
    this.#time = this.world.time;
    this.#detached.noteRewind();
    for (const entity of [...this.world.bodies, ...this.world.turrets]) {
      for (const link of this.linksOf(entity))
        link.resync?.(mustFollow, isTurret(entity) ? undefined : generatedParts.get(entity.id));
    }
  }

  setGoal(seconds: number): void {
    this.#readAll(this.#bodyLinks, (link) => link.setGoal?.(seconds));
  }

  /** Guns come first, because they may give themselves stands. */
  read(seconds: number): void {
    for (const cache of [this.#turretLinks, this.#bodyLinks]) this.#readAll(cache, (link) => link.read?.(seconds));
  }

  write(): void {
    this.#time = this.world.time;
    for (const cache of [this.#bodyLinks, this.#turretLinks])
      for (const link of cache.current().writers) link.write?.();
  }

  #readAll(cache: LinkCache<D, SceneNode>, read: (link: Link<D, SceneNode>) => void): void {
    const action = (): void => cache.current().readers.forEach(read);
    if (this.binding.whileStill) this.binding.whileStill(action);
    else action();
  }

  #setLinks(entity: Entity<D>, links: Link<D, SceneNode>[]): void {
    this.#byEntity.set(entity, links);
    (isTurret(entity) ? this.#turretLinks : this.#bodyLinks).invalidate();
  }

  #disown(node: SceneNode, entity: Entity<D>): void {
    if (this.#turrets.get(node) === entity) this.#turrets.delete(node);
    this.#bodies.set(node, this.#bodies.get(node)?.filter((body) => body !== entity) ?? []);
  }

  /** Cuts a destroyed node's links, so that a body that is later restored waits for a new node. */
  #end(node: SceneNode): void {
    const turret = this.#turrets.get(node);
    const mount = turret?.mount;
    const entities = [
      ...(this.#bodies.get(node) ?? []),
      ...(turret ? [turret] : []),
      ...(mount && isImplicitMount(mount) ? [mount] : []),
    ];
    for (const entity of entities) {
      const links = this.linksOf(entity);
      this.#setLinks(
        entity,
        links.filter((link) => link.node !== node),
      );
      if (links.some((link) => link.node === node && link.owned)) entity.remove();
    }
    this.#bodies.delete(node);
    this.#turrets.delete(node);
  }
}
