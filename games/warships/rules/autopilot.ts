import type { Battle } from "./battle.js";
import { type Contact, findContacts, layGuns } from "./director.js";

/** Plays the player's ship, with no more than a player has: the helm, the lead marker and the trigger. */
export class Autopilot {
  target: Contact | undefined;
  readonly #battle: Battle;

  constructor(battle: Battle) {
    this.#battle = battle;
    battle.appointCaptain(battle.player);
  }

  update(): void {
    const { player } = this.#battle;
    const contacts = findContacts(this.#battle);
    const open = contacts.filter(({ lead, masked }) => lead && !masked);
    const shot = open.find(({ unit }) => unit === this.target?.unit) ?? open.at(0);
    this.target = shot ?? contacts.at(0);
    layGuns(player, shot?.lead ?? this.target?.unit.bullseye ?? { x: 0, y: 0, z: 0 }, shot !== undefined);
  }
}
