import type { Body, Turret } from "gunnery/3d";
import type { Gunnery } from "gunnery/three";
import type { Object3D } from "three";
import { type Armament, type Charge, gunOptions } from "./armament.js";

/** Seconds that a crew takes to get a gun back into action. */
export const MENDING_SECONDS = 20;

/** A gun, and the house that turns with it and can be knocked out. The house's `data` is its `owner`. */
export class Mount<BodyData> {
  readonly object: Object3D;
  readonly armament: Armament;
  readonly gun: Turret<BodyData, Charge>;
  readonly house: Body<BodyData>;
  /** Seconds since it was knocked out. */
  outFor = 0;

  constructor(
    owner: BodyData,
    object: Object3D,
    armament: Armament,
    index: number,
    gunnery: Gunnery<BodyData, Charge>,
  ) {
    this.object = object;
    this.armament = armament;
    const barrel = object.getObjectByName("barrel");
    this.gun = gunnery.addTurret(
      { turret: object, barrel },
      { ...gunOptions<BodyData>(armament, index), forward: "+x" },
    );
    this.house = gunnery.addBody(object, {
      health: armament.health,
      // Crews aim at the ship as a whole.
      targetable: false,
      data: owner,
      filter: (mesh) => mesh !== barrel,
    });
  }

  get isOut(): boolean {
    return !this.gun.enabled;
  }

  knockOut(): void {
    this.gun.enabled = false;
    // With no health of its own it is solid again, and passes damage on to the hull.
    this.house.health = Infinity;
    this.outFor = 0;
  }

  mend(seconds: number): void {
    if (!this.isOut) return;
    this.outFor += seconds;
    if (this.outFor < MENDING_SECONDS) return;
    this.house.health = this.armament.health;
    this.gun.enabled = true;
  }
}
