// From a node's mesh to three.js attributes, in the units that any material expects.
import { BufferAttribute, Color, InterleavedBuffer, InterleavedBufferAttribute } from "three";
import type { Feature, MeshData, Part } from "../node.js";

/** What the draws of one node share. */
export interface Shape {
  attributes: Record<string, BufferAttribute | InterleavedBufferAttribute>;
  index: BufferAttribute;
  parts: Part[];
  features: Feature[];
  /** Equal for shapes that can share a material. */
  signature: string;
  /** For Materials: by the index of a material, plus 1. */
  materialKeys: string[];
}

const LINEAR = Uint16Array.from({ length: 256 }, (_, i) => Math.round(new Color(i).b * 65535));

function positionsOf({ positions, vertexCount, offset, scale }: MeshData): Float32Array {
  const metres = new Float32Array(3 * vertexCount);
  for (const axis of [0, 1, 2] as const)
    for (let i = 0; i < vertexCount; i++)
      metres[3 * i + axis] = offset[axis] + scale[axis] * (positions[4 * i + axis] ?? 0);
  return metres;
}

function drapeOf({ positions, vertexCount, drape }: MeshData): Float32Array {
  const [u = 0, uStep = 0, v = 0, vStep = 0] = drape;
  const uvs = new Float32Array(2 * vertexCount);
  for (let i = 0; i < vertexCount; i++) {
    uvs[2 * i] = u + uStep * (positions[4 * i] ?? 0);
    uvs[2 * i + 1] = v + vStep * (positions[4 * i + 2] ?? 0);
  }
  return uvs;
}

function linearColors(srgb: Uint8Array): Uint16Array {
  const linear = new Uint16Array(srgb);
  return linear.map((value, i) => (i % 4 === 3 ? value * 257 : (LINEAR[value] ?? 0)));
}

export function shapeOf(mesh: MeshData): Shape {
  const attributes: Shape["attributes"] = { position: new BufferAttribute(positionsOf(mesh), 3) };
  const { normals, tangents, colors, parts, features } = mesh;
  const [uv, uv1] = mesh.uvs;
  if (normals)
    attributes.normal = new InterleavedBufferAttribute(
      new InterleavedBuffer(normals.slice(), 4),
      3,
      0,
      true,
    );
  if (tangents) attributes.tangent = new BufferAttribute(tangents.slice(), 4, true);
  if (colors) attributes.color = new BufferAttribute(linearColors(colors), 4, true);
  if (uv ?? mesh.drape[1]) attributes.uv = new BufferAttribute(uv?.slice() ?? drapeOf(mesh), 2);
  if (uv1) attributes.uv1 = new BufferAttribute(uv1.slice(), 2);
  if (features.length)
    attributes.vistaTint = new BufferAttribute(new Uint16Array(mesh.vertexCount), 1);
  return {
    attributes,
    index: new BufferAttribute(mesh.indices.slice(), 1),
    parts,
    features,
    signature: Object.keys(attributes).join(),
    materialKeys: [],
  };
}

/** Gives each building's vertices its tint, or 0. */
export function tintShape(
  { attributes, index, features }: Shape,
  tints: ReadonlyMap<bigint, number>,
): void {
  const attribute = attributes.vistaTint;
  if (!attribute) return;
  const before = attribute.array.slice();
  attribute.array.fill(0);
  for (const { id, firstIndex, indexCount } of features) {
    const tint = tints.get(id);
    for (let i = 0; tint && i < indexCount; i++) attribute.setX(index.getX(firstIndex + i), tint);
  }
  if (attribute.array.some((value, i) => value !== before[i])) attribute.needsUpdate = true;
}
