import { BufferAttribute, BufferGeometry, DynamicDrawUsage, InstancedMesh, MeshPhongMaterial } from 'three';
import { COUNT, offerMoving, TRIANGLE, WIDTH } from './movers.ts';
import { createView } from './three-view.ts';

const { scene, render } = createView(WIDTH);
const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(TRIANGLE, 3));
const mesh = new InstancedMesh(geometry, new MeshPhongMaterial({ flatShading: true }), COUNT);
mesh.frustumCulled = false;
// Every matrix is still uploaded. Drawing them all would cost this thread nothing more, and a software GPU minutes.
mesh.count = 1;
scene.add(mesh);
const matrices = mesh.instanceMatrix.setUsage(DynamicDrawUsage).array;
// Its quickest way: straight into the instances' matrices.
offerMoving((positions) => {
  for (let i = 0; i < COUNT; i++) {
    matrices[16 * i + 12] = positions[3 * i];
    matrices[16 * i + 13] = positions[3 * i + 1];
    matrices[16 * i + 14] = positions[3 * i + 2];
  }
  mesh.instanceMatrix.needsUpdate = true;
  render();
});
