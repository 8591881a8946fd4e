import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { type Group, Vector3 } from "three";
import { Body, Gun, useGunnery } from "../../../examples/fiber.js";
import { JUMP, STINGER, UP } from "./rules.js";
import { Block, Warship } from "./ship.js";
import { type Battle, bodyOf, fireSalvo, healthOf, powerOf, targetOf, useStep } from "./state.js";

/** It chases a point that circles the navy's ship on a tilted ring. Guns lead the turn with no help. */
const Fighter = memo(
  ({ battle, id, onLoss }: { battle: Battle; id: number; onLoss: (id: number) => void }): ReactNode => {
    const [gunnery, craft] = [useGunnery(), useRef<Group>(null)];
    const [start] = useState(() =>
      battle.raider.hull.current?.position.clone().add({ x: 4 * (id % 4) - 6, y: id % 2 ? 13 : -13, z: 0 }),
    );
    useStep((seconds) => {
      const [fighter, prey] = [craft.current, battle.navy.hull.current];
      if (!fighter || !prey) return;
      if (healthOf(gunnery, craft) === 0) return onLoss(id);
      const ring = new Vector3().setFromCylindricalCoords(32, 0.9 * gunnery.world.time + 2.4 * id, 0);
      const way = ring
        .applyAxisAngle(new Vector3(1, 0, 0), id % 2 ? 0.7 : -0.7)
        .add(prey.position)
        .sub(fighter.position);
      const facing = fighter.quaternion.clone().setFromUnitVectors(new Vector3(1, 0, 0), way.clone().normalize());
      fighter.quaternion.rotateTowards(facing, 4 * seconds);
      fighter.translateX(Math.min(4 * way.length(), 42) * seconds);
    });
    return (
      <Body ref={craft} name="fighter" position={start} options={{ team: "raider", health: 4 }}>
        <Block size={[4, 1, 1.4]} taper={0.2} color="#e8d9d0" />
        <Block at={[-0.8, 0, 0]} size={[1.8, 0.3, 5]} taper={0.3} color="#ff5a3c" glows />
        <Gun position-x={2.2} options={{ ...STINGER, forward: "+x" }} />
      </Body>
    );
  },
);

/** The raider's plans, and the navy's orders to its cannon. */
export function Fight({ battle }: { battle: Battle }): ReactNode {
  const gunnery = useGunnery();
  const [fighters, setFighters] = useState<number[]>([]);
  const [onLoss] = useState(() => (lost: number) => setFighters((ids) => ids.filter((id) => id !== lost)));
  const hangar = useRef({ launched: 0, opensAt: 3 }).current;
  const { navy, raider, round } = battle;

  useStep((seconds) => {
    const [ours, theirs, { time, turrets }] = [navy.hull.current, raider.hull.current, gunnery.world];
    if (!ours || !theirs) return;
    // When the chosen engine is lost, the cannon take the other one, and then the hull.
    if (battle.target > 0 && healthOf(gunnery, targetOf(battle)) === 0)
      battle.target = raider.engines.findIndex((engine) => healthOf(gunnery, engine) > 0) + 1;
    // Told to attack a part, a gun holds its fire while the rest of the ship, or its shield, is in the way.
    const target = bodyOf(gunnery, targetOf(battle));
    for (const turret of turrets)
      if (target && turret.team === "navy" && turret.shell.data === "cannon") turret.attack(target);

    // The raider circles in, and so keeps its stern away from us.
    const away = theirs.position.clone().sub(ours.position);
    raider.waypoint.copy(ours.position).add(away.clone().applyAxisAngle(UP, 0.9).setLength(60));
    // Bodies do not collide with each other, so keeping the ships apart is the game's job.
    if (away.length() < 52) ours.position.copy(theirs.position).sub(away.setLength(52));
    battle.jump += (powerOf(gunnery, raider) * seconds) / JUMP;
    if (away.length() < 130) fireSalvo(gunnery, raider, navy.hull);
    if (time < hangar.opensAt || fighters.length > 6) return;
    hangar.opensAt = time + 16;
    const wing = Array.from({ length: 1 + round }, () => hangar.launched++);
    setFighters((ids) => [...ids, ...wing]);
  });

  useEffect(
    () =>
      gunnery.on("hit", ({ object, time }) => {
        for (const ship of [navy, raider]) if (object === ship.shield.current) ship.shieldHitAt = time;
      }),
    [gunnery, navy, raider],
  );

  return (
    <>
      <Warship ship={navy} />
      <Warship ship={raider} />
      {fighters.map((id) => (
        <Fighter key={id} id={id} battle={battle} onLoss={onLoss} />
      ))}
    </>
  );
}
