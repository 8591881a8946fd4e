import type { Dimension } from "../../index.js";
import { type EngineBinding, selfAndAncestors } from "../binding.js";
import { type AnyBody, type AnyTurret, type AnyWorld, type Entity, isTurret, parentOf } from "../core.js";
import { passes } from "../passes.js";
import type { ScenePose } from "../poses.js";
import { BodyHierarchy } from "./body-hierarchy.js";
import { isImplicitMount, roleOf } from "./body-role.js";
import { hasDefaultData } from "./default-data.js";
import { DetachedObjects } from "./detached-objects.js";
import { generatedPartsIn } from "./generated-parts.js";
import type { Link, LinkContext } from "./link.js";
import { LinkCache } from "./link-cache.js";
import { type Visitor, visitLeaders } from "./visit-leaders.js";
import { Watchers } from "./watchers.js";

const NONE: readonly never[] = [];

/**
 * All the links between one scene and one world. They are found through the world's own bodies and turrets, so when
 * a restore brings a body back or takes it away, its links come and go with it.
 */
export class Links<D extends Dimension, SceneNode extends object> implements LinkContext<D, SceneNode> {
  readonly world: AnyWorld<D>;
  readonly binding: EngineBinding<D, SceneNode>;
  rate = 1;
  /** Callbacks that run before the scene is read, such as those that add bodies for new instances. */
  readonly watchers = new Watchers<SceneNode>();
  readonly #byEntity = new WeakMap<Entity<D>, Link<D, SceneNode>[]>();
  /** A node keeps its removed bodies, which a restore may bring back, until it is given a new one. */
  readonly #bodies = new WeakMap<SceneNode, AnyBody<D>[]>();
  readonly #turrets = new WeakMap<SceneNode, AnyTurret<D>>();
  readonly #instanced = new WeakSet<SceneNode>();
  /** The nodes whose destruction we listen for. */
  readonly #listenedTo = new WeakSet<SceneNode>();
  readonly #detached: DetachedObjects<D, SceneNode>;
  readonly #bodyLinks: LinkCache<D, SceneNode>;
  readonly #turretLinks: LinkCache<D, SceneNode>;
  /** Made when first needed in a step. */
  #hierarchy: BodyHierarchy<D> | undefined;
  /** The generated parts of a loaded world, listed once for all the calls to `bindBody` between two steps. */
  #generatedParts: Map<number, Map<string, AnyBody<D>>> | undefined;
  /** The world's time after our last step. Any other means that the game has restored the world, or stepped it. */
  #time: number;

  constructor(world: AnyWorld<D>, binding: EngineBinding<D, SceneNode>) {
    this.world = world;
    this.binding = binding;
    world.isDefaultData = hasDefaultData;
    this.#detached = new DetachedObjects(world, binding.graph);
    this.#bodyLinks = new LinkCache<D, SceneNode>(world.bodies, this);
    this.#turretLinks = new LinkCache<D, SceneNode>(world.turrets, this);
    this.#time = world.time;
  }

  bodiesOf(node: SceneNode): AnyBody<D>[] {
    return this.#bodies.get(node)?.filter(isInWorld) ?? [];
  }

  bodyOf(node: SceneNode): AnyBody<D> | undefined {
    return this.#bodies.get(node)?.find(isInWorld);
  }

  soleBodyOf(node: SceneNode): AnyBody<D> | undefined {
    return this.#instanced.has(node) ? undefined : this.bodyOf(node);
  }

  turretOf(node: SceneNode): AnyTurret<D> | undefined {
    const turret = this.#turrets.get(node);
    return turret?.removed ? undefined : turret;
  }

  linksOf(entity: Entity<D> | undefined): readonly Link<D, SceneNode>[] {
    return (entity && this.#byEntity.get(entity)) ?? NONE;
  }

  leaderOf(entity: Entity<D> | undefined): Link<D, SceneNode> | undefined {
    return this.linksOf(entity).find(isLeader);
  }

  /** Every link whose node leads, those of bodies first. */
  *leaders(): Generator<Link<D, SceneNode>> {
    for (const cache of [this.#bodyLinks, this.#turretLinks]) {
      for (const link of cache.current().leaders) if (link) yield link;
    }
  }

  frameOf(entity: Entity<D> | undefined): ScenePose<D> {
    const { poses } = this.binding;
    if (!entity) return poses.origin;
    if (isTurret(entity)) return this.linksOf(entity)[0]?.frame?.() ?? poses.frameOfTurret(entity);
    return this.leaderOf(entity)?.frame?.() ?? poses.poseOf(entity);
  }

  widthOf(body: AnyBody<D>): number {
    this.#hierarchy ??= new BodyHierarchy(this.world);
    return this.#hierarchy.widthOf(body);
  }

  /** The generated parts that a body already has, by their keys. */
  generatedPartsOf(body: AnyBody<D>): Map<string, AnyBody<D>> {
    if (this.world.time !== this.#time) return generatedPartsIn(this.world).get(body.id) ?? new Map();
    // A body that has a leader may have gained parts since the list was made.
    const known = this.leaderOf(body)?.generatedParts?.();
    if (known) return known;
    this.#generatedParts ??= generatedPartsIn(this.world);
    return this.#generatedParts.get(body.id) ?? new Map();
  }

  /** A body or a turret has one leader, the latest, and any number of followers. */
  attach(entity: Entity<D>, link: Link<D, SceneNode>): void {
    const { graph } = this.binding;
    const { node } = link;
    const leader = link.owned && this.leaderOf(entity);
    if (leader) this.#disown(leader.node, entity);
    if (link.owned) link.wasInScene = graph.membership?.isInScene(node) ?? false;
    this.#setLinks(entity, [...this.linksOf(entity).filter((other) => other !== leader), link]);
    this.#wakeBodiesAround(node);
    if (!graph.onDestroyed || this.#listenedTo.has(node)) return;
    this.#listenedTo.add(node);
    graph.onDestroyed(node, () => this.#unlink(node));
  }

  /** Wakes an entity's links, and those of the bodies around their nodes. */
  wakeAround(entity: Entity<D>): void {
    for (const link of this.linksOf(entity)) {
      link.wake?.();
      this.#wakeBodiesAround(link.node);
    }
  }

  /** Records a node's bodies. A node with instances may push more onto the same array. */
  giveBodies(node: SceneNode, bodies: AnyBody<D>[], areInstances: boolean): void {
    this.#bodies.set(node, bodies);
    this.#instanced[areInstances ? "add" : "delete"](node);
    this.#detached.forget(node);
  }

  giveTurret(node: SceneNode, turret: AnyTurret<D>): void {
    this.#turrets.set(node, turret);
    this.#detached.forget(node);
  }

  /** The body that the game knows: a generated part's owner, an implicit mount's gun's body, or the body itself. */
  ownerOf(body: AnyBody<D>): AnyBody<D> {
    const role = roleOf(body);
    const gun = role?.kind === "mount" ? this.leaderOf(body)?.node : undefined;
    if (gun) return this.bodyOf(gun) ?? body;
    if (role?.kind !== "part") return body;
    // `world.body` would not find an owner that the game has removed since its query.
    for (let above = parentOf(body); above; above = parentOf(above)) {
      if (!isTurret(above) && above.id === role.owner) return above;
    }
    return this.world.body(role.owner) ?? body;
  }

  /** The fields to add to a hit on a body, such as `object`. */
  identify(body: AnyBody<D>, part: number): object {
    const [owner, role] = [this.ownerOf(body), roleOf(body)];
    const link = this.leaderOf(owner) ?? this.linksOf(owner)[0];
    return link?.identify?.(part, role?.kind === "part" ? role.key : undefined) ?? {};
  }

  /** Notices that the game has restored the world, or stepped it by hand. */
  catchUp(): void {
    if (this.world.time !== this.#time) this.resync(false);
  }

  /** After a restore: with `mustFollow` every node is put where its body is, and without, those that the game has not moved. */
  resync(mustFollow: boolean): void {
    const generatedParts = generatedPartsIn(this.world);
    this.#generatedParts = undefined;
    this.#time = this.world.time;
    this.#detached.noteRewind();
    for (const entity of [...this.world.bodies, ...this.world.turrets]) {
      this.#giveBack(entity);
      for (const link of this.linksOf(entity)) {
        link.resync?.(mustFollow, isTurret(entity) ? undefined : generatedParts.get(entity.id));
      }
    }
  }

  /** For a frame without a step: notices nodes that have left the scene or come back. */
  sync(): void {
    this.#visitLeaders({ link() {}, mover: () => false });
  }

  /** Makes the present place of each node the one that its body must reach in `seconds`, which may be several steps. */
  setGoals(seconds: number): void {
    this.#visitLeaders({
      link: (link) => link.setGoal?.(seconds),
      mover(mover, pose) {
        mover.setDistantGoal(pose, seconds);
        return false;
      },
    });
  }

  /** Before a step: tells the world what each node has done. */
  read(seconds: number): void {
    this.#visitLeaders({ link: (link) => link.read?.(seconds), mover: (mover, pose) => mover.step(pose, seconds) });
  }

  /** After a step: poses the guns, and the nodes that follow. */
  write(): void {
    this.#time = this.world.time;
    passes.whileStill(() => {
      for (const cache of [this.#bodyLinks, this.#turretLinks]) {
        for (const writers of cache.current().writers) if (writers) for (const link of writers) link.write?.();
      }
    });
  }

  /** Visits each link whose node leads and is not idle, and detaches those whose node has left the scene. */
  #visitLeaders(visitor: Visitor<D, SceneNode>): void {
    this.catchUp();
    this.#hierarchy = this.#generatedParts = undefined;
    this.watchers.run();
    const leavers = new Map<SceneNode, Entity<D>[]>();
    passes.whileStill(() => {
      for (const entity of this.#detached.reattach()) this.leaderOf(entity)?.rejoin?.();
      // Guns come first, because they may add implicit mounts, which are bodies.
      for (const cache of [this.#turretLinks, this.#bodyLinks]) {
        visitLeaders(cache.current(), this.binding.graph, visitor, leavers);
      }
    });
    if (leavers.size > 0) this.#detached.detach(leavers);
  }

  #setLinks(entity: Entity<D>, links: Link<D, SceneNode>[]): void {
    this.wakeAround(entity);
    for (const link of this.linksOf(entity)) if (!links.includes(link)) link.isCut = true;
    this.#byEntity.set(entity, links);
    (isTurret(entity) ? this.#turretLinks : this.#bodyLinks).noteRelinked(entity);
  }

  /** A body's shape depends on which of the nodes within it have bodies and turrets, and no watch covers that. */
  #wakeBodiesAround(node: SceneNode): void {
    for (const holder of selfAndAncestors(this.binding.graph, node)) this.leaderOf(this.soleBodyOf(holder))?.wake?.();
  }

  /** A restore may bring back an entity whose node has since been given another, and may even have been destroyed. */
  #giveBack(entity: Entity<D>): void {
    for (const { node } of this.linksOf(entity)) {
      // We listen to a linked node until it is destroyed.
      const isDestroyed = this.binding.graph.onDestroyed && !this.#listenedTo.has(node);
      if (isDestroyed) this.#cutLinks(entity, node);
      else if (isTurret(entity)) {
        if (!this.turretOf(node)) this.#turrets.set(node, entity);
      } else if (!this.bodyOf(node) && !this.#instanced.has(node) && !isImplicitMount(entity)) {
        this.#bodies.set(node, [entity]);
      }
    }
  }

  #cutLinks(entity: Entity<D>, node: SceneNode): void {
    const others = this.linksOf(entity).filter((link) => link.node !== node);
    this.#setLinks(entity, others);
  }

  #disown(node: SceneNode, entity: Entity<D>): void {
    if (this.#turrets.get(node) === entity) this.#turrets.delete(node);
    const bodies = this.#bodies.get(node) ?? [];
    const index = bodies.indexOf(entity as AnyBody<D>);
    if (index >= 0) bodies.splice(index, 1);
  }

  /** Removes what a destroyed node leads and cuts its links, so that a body that is later restored waits for a new node. */
  #unlink(node: SceneNode): void {
    const turret = this.#turrets.get(node);
    const mount = turret?.mount;
    const entities = [
      ...(this.#bodies.get(node) ?? []),
      ...(turret ? [turret] : []),
      ...(mount && isImplicitMount(mount) ? [mount] : []),
    ];
    for (const entity of entities) {
      const isLed = this.leaderOf(entity)?.node === node;
      this.#cutLinks(entity, node);
      if (isLed) entity.remove();
    }
    this.#bodies.delete(node);
    this.#turrets.delete(node);
    this.#listenedTo.delete(node);
    this.#detached.forget(node);
    this.watchers.delete(node);
  }
}

function isInWorld(entity: { removed: boolean }): boolean {
  return !entity.removed;
}

function isLeader(link: { owned: unknown }): boolean {
  return link.owned !== undefined;
}
