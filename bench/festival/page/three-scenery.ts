import * as three from 'three';
import { planScenery } from '../../../examples/festival/scenery.ts';
import type { CrowdOptions, Mesh, Part } from '../../../src/index.ts';
import { srgb, threeTexture } from '../../page/three/three-mesh.ts';

function toGeometry({ positions, indices, normals, colors, uvs }: Mesh): three.BufferGeometry {
  const geometry = new three.BufferGeometry().setIndex(
    indices ? new three.BufferAttribute(indices, 1) : null,
  );
  const attributes = { position: positions, normal: normals, color: colors, uv: uvs?.[0] };
  for (const [name, values] of Object.entries(attributes))
    if (values)
      geometry.setAttribute(name, new three.BufferAttribute(values, (3 * values.length) / positions.length));
  // Shadows are offset along normals, even on a mesh that is shaded flat.
  if (!normals) geometry.computeVertexNormals();
  return geometry;
}

async function toMaterial({ mesh, material }: Part): Promise<three.Material> {
  const map = material.texture ? await threeTexture(material.texture) : null;
  const common = { color: srgb(material.color), map, vertexColors: Boolean(mesh.colors) };
  return material.unlit
    ? new three.MeshBasicMaterial(common)
    : new three.MeshStandardMaterial({
        ...common,
        emissive: srgb(material.emissive),
        flatShading: !mesh.normals,
      });
}

function instance(
  geometry: three.BufferGeometry,
  material: three.Material,
  options: CrowdOptions,
): three.Mesh {
  const { positions = [0, 0, 0], headings, scales, tints, castShadow = true, receiveShadow = true } = options;
  const mesh = new three.InstancedMesh(geometry, material, positions.length / 3);
  const placed = new three.Object3D();
  for (let member = 0; member < mesh.count; member++) {
    placed.position.fromArray(positions, 3 * member);
    placed.rotation.y = three.MathUtils.degToRad(headings?.[member] ?? 0);
    if (scales) placed.scale.fromArray(scales, 3 * member);
    if (tints) mesh.setColorAt(member, new three.Color().fromArray(tints, 3 * member).convertSRGBToLinear());
    placed.updateMatrix();
    mesh.setMatrixAt(member, placed.matrix);
  }
  return Object.assign(mesh, { castShadow, receiveShadow });
}

/** One instanced draw for each part. The boats and the windmills keep still. */
export async function addScenery(scene: three.Scene): Promise<void> {
  for (const [rig, options = {}] of Object.values(await planScenery())) {
    for (const part of rig.parts) {
      const geometry = toGeometry(part.mesh).translate(...rig.joints[part.joint].translation);
      scene.add(instance(geometry, await toMaterial(part), options));
    }
  }
}
