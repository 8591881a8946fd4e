import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useRef } from "react";
import { type Group, type Mesh, Plane, type Points, Vector3 } from "three";
import { SIDES, UP } from "./rules.js";
import { type Battle, targetOf } from "./state.js";

const STARS = Float32Array.from(
  Array.from({ length: 900 }, () => new Vector3().randomDirection().setLength(1500).toArray()).flat(),
);

/** The camera, the sky, the marks, and the helm: while the pointer is down, the ship makes for it. */
export function View({ battle }: { battle: Battle }): ReactNode {
  const [sky, grid, course, mark] = [useRef<Group>(null), useRef<Points>(null), useRef<Mesh>(null), useRef<Mesh>(null)];
  const canvas = useThree((state) => state.gl.domElement);
  const helm = useRef({ isDown: false, isNew: false }).current;
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: string, change: Partial<typeof helm>): void =>
      canvas.addEventListener(type, () => Object.assign(helm, change), { signal: listening.signal });
    on("pointerdown", { isDown: true, isNew: true });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) on(type, { isDown: false });
    return () => listening.abort();
  }, [canvas, helm]);

  useFrame(({ camera, raycaster, pointer, size }, seconds) => {
    const [ours, theirs] = [battle.navy.hull.current?.position, battle.raider.hull.current?.position];
    if (!ours || !theirs) return;
    raycaster.setFromCamera(pointer, camera);
    if (helm.isDown || helm.isNew) raycaster.ray.intersectPlane(new Plane(UP), battle.navy.waypoint);
    helm.isNew = false;

    const middle = ours.clone().lerp(theirs, 0.5);
    const gap = Math.min(ours.distanceTo(theirs), 400);
    // A ship on the camera's side of the middle looks larger, and needs more room.
    const depth = Math.min(Math.abs(ours.z - theirs.z), 400);
    const reach = Math.max(70 + 0.7 * gap, 65 + 1.15 * depth, ((85 + 1.2 * gap) * size.height) / size.width);
    camera.position.lerp(
      new Vector3(0, battle.isBelow ? -0.5 : 0.66, 0.8).setLength(reach).add(middle),
      1 - Math.exp(-3 * seconds),
    );
    camera.lookAt(middle);
    sky.current?.position.copy(camera.position);
    grid.current?.position.copy(middle).divideScalar(25).round().multiplyScalar(25);
    course.current?.position.copy(battle.navy.waypoint);
    if (!mark.current) return;
    targetOf(battle).current?.getWorldPosition(mark.current.position);
    mark.current.quaternion.copy(camera.quaternion);
    mark.current.visible = battle.raider.hull.current?.visible === true;
  });

  return (
    <>
      <color attach="background" args={["#060a16"]} />
      <hemisphereLight args={["#cfe0ff", "#6a86b8", 1.2]} />
      <directionalLight position={[-3, 4, 1]} intensity={2.2} color="#fff0d8" />
      <group ref={sky}>
        <points>
          <bufferGeometry>
            <bufferAttribute attach="attributes-position" args={[STARS, 3]} />
          </bufferGeometry>
          <pointsMaterial size={1.5} sizeAttenuation={false} color="#b8c4e0" />
        </points>
        <mesh position={[620, -900, -620]}>
          <sphereGeometry args={[330, 48, 24]} />
          <meshLambertMaterial color="#12304f" />
        </mesh>
      </group>
      <points ref={grid} rotation-x={-Math.PI / 2}>
        <planeGeometry args={[700, 700, 28, 28]} />
        <pointsMaterial size={1.4} color="#2b4a78" />
      </points>
      <mesh ref={course} rotation-x={-Math.PI / 2}>
        <torusGeometry args={[3, 0.25, 4, 24]} />
        <meshBasicMaterial color={SIDES.navy.glow} />
      </mesh>
      <mesh ref={mark} renderOrder={1}>
        <ringGeometry args={[4.2, 4.7, 4]} />
        <meshBasicMaterial color="#ffd24a" depthTest={false} transparent />
      </mesh>
    </>
  );
}
