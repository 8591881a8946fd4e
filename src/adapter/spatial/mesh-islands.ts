import { Vec } from "../../math/vec.js";
import { ShapeCache } from "../shape-cache.js";
import type { MeshTriangles } from "./mesh-data.js";
import type { NodeProxy } from "./node-proxy.js";
import type { Transform } from "./transform.js";

/** The vertices of triangles that are joined to each other, such as one box or one tube of a model. */
export type Island = readonly Vec[];

const sharedIslands = new ShapeCache<Island[]>();

/** The islands of every mesh in an object, moved by `transform`. */
export function islandsIn<SceneNode extends object>(node: NodeProxy<SceneNode>, transform: Transform): Island[] {
  const triangles = node.triangles();
  const own = triangles ? islandsOf(triangles) : [];
  return [
    ...own.map((island) => island.map((vertex) => transform.transformPoint(vertex))),
    ...node.children().flatMap((child) => islandsIn(child, transform.times(child.local()))),
  ];
}

function islandsOf(triangles: MeshTriangles): Island[] {
  const { key, ranges } = triangles;
  const find = (): Island[] => findIslands(triangles);
  return key === undefined ? find() : sharedIslands.get(`${key} ${JSON.stringify(ranges)}`, find);
}

/** Union-find over the corners. A hard edge has a vertex for each face, so corners at the same place count as one. */
function findIslands(triangles: MeshTriangles): Island[] {
  const { positions, indices } = triangles.read();
  const idsByPlace = new Map<string, number>();
  const vertices: Vec[] = [];
  const parents: number[] = [];
  const idOf = (corner: number): number => {
    const at = 3 * (indices ? indices[corner] : corner);
    const place = `${positions[at]} ${positions[at + 1]} ${positions[at + 2]}`;
    const id = idsByPlace.get(place) ?? vertices.length;
    if (id === vertices.length) {
      idsByPlace.set(place, id);
      vertices.push(new Vec().set(positions[at], positions[at + 1], positions[at + 2]));
      parents.push(id);
    }
    return id;
  };
  const rootOf = (id: number): number => {
    let root = id;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  for (const { first, count } of triangles.ranges) {
    for (let corner = 3 * first; corner < 3 * (first + count); corner += 3) {
      const root = rootOf(idOf(corner));
      for (const other of [corner + 1, corner + 2]) parents[rootOf(idOf(other))] = root;
    }
  }
  const islands = new Map<number, Vec[]>();
  for (const [id, vertex] of vertices.entries()) {
    const root = rootOf(id);
    islands.get(root)?.push(vertex) ?? islands.set(root, [vertex]);
  }
  return [...islands.values()];
}
