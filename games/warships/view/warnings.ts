import type { FireEvent } from "gunnery/3d";
import { Group, Mesh, MeshBasicMaterial, RingGeometry } from "three";
import type { Charge } from "../rules/armament.js";
import type { Report } from "../rules/battle.js";
import type { Thing } from "../rules/unit.js";

const RING = new RingGeometry(0.945, 1, 64).rotateX(-Math.PI / 2);
const RED = new MeshBasicMaterial({ color: 0xff3b22, transparent: true, opacity: 0.8, depthWrite: false });
/** Above the highest swell. */
const HEIGHT = 2;

/** A ring on the sea where each mortar bomb will fall, with another inside that closes as it comes down. */
export class Warnings {
  readonly group = new Group();
  readonly #falling = new Map<number, { ring: Mesh; firedAt: number; flight: number }>();

  clear(): void {
    this.group.clear();
    this.#falling.clear();
  }

  update({ events }: Report, time: number): void {
    for (const event of events) {
      if (event.type === "fire") this.#mark(event);
      else {
        this.#falling.get(event.shell)?.ring.removeFromParent();
        this.#falling.delete(event.shell);
      }
    }
    for (const { ring, firedAt, flight } of this.#falling.values()) {
      ring.children[0].scale.setScalar(Math.max(0.01, 1 - (time - firedAt) / flight));
    }
  }

  #mark({ shell, aimPoint: point, flightTime: flight, data, time }: FireEvent<Thing, Charge>): void {
    if (data.kind !== "bomb" || !data.splash || !point || !flight) return;
    const ring = new Mesh(RING, RED).add(new Mesh(RING, RED));
    ring.position.set(point.x, HEIGHT, point.z);
    ring.scale.setScalar(data.splash);
    this.group.add(ring);
    this.#falling.set(shell, { ring, firedAt: time, flight });
  }
}
