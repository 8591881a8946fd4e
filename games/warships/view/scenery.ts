import {
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  LineSegments,
  type Material,
  Mesh,
  type Object3D,
} from "three";
import { PAINTED } from "../models/kit.js";
import type { Battle, Report } from "../rules/battle.js";
import { SINKING_SECONDS } from "../rules/riding.js";
import type { Unit } from "../rules/unit.js";
import { Atmosphere } from "./atmosphere.js";
import { Effects } from "./effects.js";
import type { Quality } from "./quality.js";
import { buildSea } from "./sea.js";
import { buildShoal, shoalMaterial } from "./shoals.js";
import { buildSky } from "./sky.js";
import { Wake, wakeMaterial } from "./wake.js";
import { Warnings } from "./warnings.js";
import { screenColor, WEATHERS } from "./weather.js";

const CHARRED = PAINTED.clone();
CHARRED.color.set(0x6a625e);
const BURNT_OUT = PAINTED.clone();
BURNT_OUT.color.set(0x3a3432);
/** Shadows fall only within this distance of the player's ship, where they can be seen. */
const SHADOW_REACH = 70;

/** All that is only for the eye: light, sky, sea, wakes and effects. It is built once and lent to each battle. */
export class Scenery {
  readonly #effects = new Effects();
  readonly #atmosphere = new Atmosphere();
  readonly #sun = new DirectionalLight();
  readonly #skylight = new HemisphereLight();
  readonly #wakeMaterial = wakeMaterial(this.#atmosphere);
  readonly #shoalMaterial = shoalMaterial(this.#atmosphere);
  readonly #warnings = new Warnings();
  readonly #root = new Group();
  #wakes = new Map<Unit, Wake>();

  constructor() {
    this.#root.add(
      this.#sun,
      this.#skylight,
      buildSky(this.#atmosphere),
      buildSea(this.#atmosphere),
      this.#effects.sprites.mesh,
    );
    this.#root.add(this.#warnings.group);
    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
    });
    shadow.camera.far = 4 * SHADOW_REACH;
    shadow.mapSize.setScalar(1024);
    shadow.normalBias = 0.25;
  }

  /** `pixel` is the angle that one pixel of the window spans. */
  adjust(quality: Quality, pixel: number): void {
    this.#atmosphere.crisp = quality.frills;
    this.#effects.particles.density = quality.particles;
    this.#effects.sprites.pixel.value = pixel;
  }

  dress({ scene, mission, units, player }: Battle): void {
    this.#strike();
    const weather = WEATHERS[mission.weather];
    this.#atmosphere.weather = weather;
    this.#sun.color.set(weather.sunlight);
    this.#sun.intensity = weather.sunStrength;
    this.#sun.target = player.object;
    this.#skylight.color.set(weather.skylight);
    this.#skylight.groundColor.set(weather.crests).lerp(new Color(weather.horizon), 0.2);
    this.#skylight.intensity = weather.skyStrength;
    this.#effects.particles.light = screenColor(weather.foam);
    player.object.traverse((part) => {
      part.castShadow = part.receiveShadow = part instanceof Mesh;
    });
    this.#wakes = new Map(
      units.flatMap((unit) => (unit.sailing ? [[unit, new Wake(unit.sailing, this.#wakeMaterial)]] : [])),
    );
    scene.fog = new Fog(weather.horizon, 300, weather.visibility);
    scene.add(this.#root, ...[...this.#wakes.values()].map((wake) => wake.mesh));
    for (const island of mission.islands) scene.add(buildShoal(island, this.#shoalMaterial));
  }

  update(battle: Battle, report: Report, seconds: number): void {
    const { position } = battle.player;
    this.#atmosphere.time.value = battle.world.time;
    this.#atmosphere.focus.value.set(position.x, position.z);
    this.#sun.position.copy(position).addScaledVector(WEATHERS[battle.mission.weather].sun, 2 * SHADOW_REACH);
    for (const [unit, wake] of this.#wakes) wake.update(Math.max(0, 1 - unit.condition.wreckedFor / SINKING_SECONDS));
    for (const unit of report.destroyed) paint(unit.object, CHARRED);
    for (const { mounts } of battle.units.filter(({ alive }) => alive)) {
      for (const { object, isOut } of mounts) paint(object, isOut ? BURNT_OUT : PAINTED);
    }
    this.#warnings.update(report, battle.world.time);
    this.#effects.update(battle, report, seconds);
  }

  /** Leaves the last battle's scene, and frees what that held on the graphics card. */
  #strike(): void {
    const scene = this.#root.parent;
    this.#root.removeFromParent();
    this.#effects.clear();
    this.#warnings.clear();
    scene?.traverse((part) => {
      if (part instanceof Mesh || part instanceof LineSegments) part.geometry.dispose();
    });
  }
}

function paint(object: Object3D, material: Material): void {
  object.traverse((part) => {
    if (part instanceof Mesh) part.material = material;
  });
}
