import {
  type AnimationClip,
  Color,
  FrontSide,
  type Material,
  Matrix4,
  type MeshPhysicalMaterial,
  type Object3D,
  Quaternion,
  type SkinnedMesh,
  SRGBColorSpace,
  type Texture,
  type Mesh as ThreeMesh,
  Vector3,
} from 'three';
import { refuse } from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import { createMaterial } from '../../rig/material.ts';
import type { Joint, Part, Rig, Skin } from '../../rig/rig.ts';
import { clamp } from '../../view/color.ts';
import { readClip } from './read-clip.ts';
import { readMesh } from './read-mesh.ts';

/** What a loader gives: `GLTFLoader`'s result, or an object with its `animations`, as `FBXLoader`'s is. */
export type ThreeSource =
  Object3D | { readonly scene: Object3D; readonly animations?: readonly AnimationClip[] };

export interface ReadObject {
  readonly rig: Rig;
  /** For each part, the mesh and the material that it came from. */
  readonly origins: readonly (readonly [ThreeMesh, Material])[];
  readonly warnings: readonly string[];
}

export const texturesIn = (material: Material): Texture[] =>
  Object.values(material).filter((value): value is Texture => value?.isTexture);

export const unsupported = (what: string, remedy: string): RigstageError =>
  new RigstageError('unsupported', `${what} cannot be part of a crowd. ${remedy}`);

export const describe = ({ type, name }: { type: string; name: string }): string =>
  name ? `The ${type} "${name}"` : `A ${type}`;

function toJoint(object: Object3D, parent: number): Joint {
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  const place = object.matrixAutoUpdate ? object : { position, quaternion, scale };
  object.matrix.decompose(position, quaternion, scale);
  const { x, y, z, w } = place.quaternion;
  const weights = (object as ThreeMesh).morphTargetInfluences;
  return {
    name: object.name,
    parent,
    translation: place.position.toArray(),
    rotation: [x, y, z, w],
    scale: place.scale.toArray(),
    ...(weights?.length && { weights: [...weights] }),
  };
}

function toSkin(mesh: SkinnedMesh, joints: ReadonlyMap<Object3D, number>): Skin {
  const { bones, boneInverses } = mesh.skeleton;
  const stray = bones.find((bone) => !joints.has(bone));
  if (stray)
    throw unsupported(
      `${describe(mesh)}, whose bone "${stray.name}" is outside the object given,`,
      'Give an object that holds both.',
    );
  if (mesh.bindMode === 'detached' && !mesh.matrixWorld.equals(mesh.bindMatrix))
    throw unsupported(
      `${describe(mesh)}, which has moved away from its detached skeleton,`,
      "Set its bindMode to 'attached'.",
    );
  const inverses = boneInverses.flatMap(
    (inverse) => new Matrix4().multiplyMatrices(inverse, mesh.bindMatrix).elements,
  );
  return {
    joints: bones.map((bone) => joints.get(bone) as number),
    inverseBinds: Float32Array.from(inverses),
  };
}

function toMaterial(material: Material): Part['material'] {
  const {
    name,
    color = new Color(),
    opacity,
    transparent,
    transmission,
    alphaTest,
    side,
  } = material as MeshPhysicalMaterial;
  const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return createMaterial({
    name,
    color: [clamp(r), clamp(g), clamp(b)],
    opacity: clamp(opacity),
    alpha: transparent || transmission > 0 ? 'blend' : alphaTest > 0 ? 'mask' : 'opaque',
    cutoff: clamp(alphaTest),
    twoSided: side !== FrontSide,
    unlit: material.type.startsWith('MeshBasic'),
  });
}

function partsOf(mesh: ThreeMesh, joints: ReadonlyMap<Object3D, number>): [Part, Material][] {
  const { geometry, material, morphTargetInfluences = [], morphTargetDictionary = {} } = mesh;
  if ('isInstancedMesh' in mesh || 'isBatchedMesh' in mesh || 'isInstancedBufferGeometry' in geometry)
    throw unsupported(`${describe(mesh)}, which is instanced,`, 'Make its instances ordinary meshes.');
  const names = new Map(Object.entries(morphTargetDictionary).map(([name, index]) => [index, name]));
  const targetNames = morphTargetInfluences.map((_, index) => names.get(index));
  const skin =
    'isSkinnedMesh' in mesh && geometry.attributes.skinIndex
      ? toSkin(mesh as SkinnedMesh, joints)
      : undefined;
  const groups = Array.isArray(material)
    ? geometry.groups
    : [{ start: 0, count: Infinity, materialIndex: 0 }];
  // FBXLoader starts a new group wherever the material changes, which may be hundreds of times.
  return [material].flat().flatMap((own, index): [Part, Material][] => {
    const used = groups.filter(({ materialIndex = 0 }) => materialIndex === index);
    if (!own?.visible || used.length === 0 || !geometry.attributes.position) return [];
    const joint = joints.get(mesh) as number;
    return [[{ joint, mesh: readMesh(geometry, used, targetNames), material: toMaterial(own), skin }, own]];
  });
}

/** Every object under the source becomes a joint, and each material of a mesh that shows becomes a part. */
export function readObject(source: ThreeSource): ReadObject {
  const root =
    source && 'scene' in Object(source) ? (source as { scene: Object3D }).scene : (source as Object3D);
  if (!root?.isObject3D) refuse('source', "a loader's result, an Object3D or a Rig", source);
  const joints = new Map<Object3D, number>();
  root.traverse((object) => joints.set(object, joints.size));
  const objects = [...joints.keys()];
  const warnings = new Set<string>();
  const parts: Part[] = [];
  const origins: [ThreeMesh, Material][] = [];
  root.traverseVisible((object) => {
    if (!('isMesh' in object)) {
      if ('material' in object)
        warnings.add(`${describe(object)} is left out: a crowd draws only triangles.`);
      return;
    }
    for (const [part, material] of partsOf(object as ThreeMesh, joints)) {
      parts.push(part);
      origins.push([object as ThreeMesh, material]);
    }
  });
  const rig = {
    name: root.name || 'The model',
    joints: objects.map((object) => toJoint(object, joints.get(object.parent as Object3D) ?? -1)),
    parts,
    clips: (source.animations ?? []).map((clip) => readClip(clip, objects, warnings)),
  };
  return { rig, origins, warnings: [...warnings] };
}
