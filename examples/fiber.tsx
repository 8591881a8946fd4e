import { type ThreeElements, useFrame, useThree } from "@react-three/fiber";
import type { Body as GunneryBody, Turret, WorldOptions } from "gunnery/3d";
import { createGunnery, type Gunnery, type GunOptions, type ObjectBodyOptions } from "gunnery/three";
import {
  createContext,
  type ReactNode,
  type Ref,
  use,
  useCallback,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Group, Object3D } from "three";

type GroupProps = Omit<ThreeElements["group"], "ref"> & { ref?: Ref<Group> };
type Member = GunneryBody<Object3D> | Turret<Object3D>;

const GunneryContext = createContext<Gunnery | undefined>(undefined);
/** Returns the body or the turret around a component, and adds it first if it has not been added yet. */
const HolderContext = createContext<(() => Member | undefined) | undefined>(undefined);

export function useGunnery(): Gunnery {
  const gunnery = use(GunneryContext);
  if (!gunnery) throw new Error("useGunnery must be used within a <GunneryProvider>");
  return gunnery;
}

/** Gives the scene a world, and steps it in each frame. Here and below, `options` are read once. */
export function GunneryProvider(props: { options?: WorldOptions; debug?: boolean; children: ReactNode }): ReactNode {
  const { debug = false, children } = props;
  const [options] = useState(props.options);
  const scene = useThree((state) => state.scene);
  // Creating it touches nothing, so React may do that twice. All that it leaves in the scene is what it draws.
  const gunnery = useMemo(() => createGunnery(scene, options), [scene, options]);
  useEffect(() => {
    Object.assign(gunnery, { debug, drawShells: true });
    return () => void Object.assign(gunnery, { debug: false, drawShells: false });
  }, [gunnery, debug]);
  useFrame((_, seconds) => gunnery.update(seconds));
  return <GunneryContext value={gunnery}>{children}</GunneryContext>;
}

/** React runs a child's effects before its parent's, so each component has the one around it added first. */
function useMember(addNow: (gunnery: Gunnery) => Member): () => Member | undefined {
  const [gunnery, getHolder] = [useGunnery(), use(HolderContext)];
  const [add] = useState(() => addNow);
  const member = useRef<Member>(undefined);
  const getMember = useCallback(() => {
    if (!getHolder || getHolder()?.removed === false) member.current ??= add(gunnery);
    return member.current;
  }, [gunnery, getHolder, add]);
  useEffect(() => {
    getMember();
    return () => {
      member.current?.remove();
      member.current = undefined;
    };
  }, [getMember]);
  return getMember;
}

/** A group whose meshes can be hit. Within another, and with no `team`, it is a part. */
export function Body({
  options,
  ref,
  children,
  ...props
}: GroupProps & { options?: ObjectBodyOptions<Object3D> }): ReactNode {
  const group = useRef<Group>(null as never);
  useImperativeHandle(ref, () => group.current);
  const getBody = useMember((gunnery) => gunnery.addBody(group.current, options));
  return (
    <group ref={group} {...props}>
      <HolderContext value={getBody}>{children}</HolderContext>
    </group>
  );
}

interface GunProps extends GroupProps {
  options: GunOptions<Object3D, unknown>;
  /** What rises, and the point of the turret that it rises about. */
  barrel?: ReactNode;
  hinge?: GroupProps["position"];
}

/** A group that turns as a turret, on the `<Body>` around it. */
export function Gun({ options, barrel, hinge, ref, children, ...props }: GunProps): ReactNode {
  const [house, cradle] = [useRef<Group>(null as never), useRef<Group>(null as never)];
  useImperativeHandle(ref, () => house.current);
  const getTurret = useMember((gunnery) =>
    gunnery.addTurret({ turret: house.current, barrel: cradle.current }, options),
  );
  return (
    <group ref={house} {...props}>
      <HolderContext value={getTurret}>{children}</HolderContext>
      <group ref={cradle} position={hinge}>
        {barrel}
      </group>
    </group>
  );
}
