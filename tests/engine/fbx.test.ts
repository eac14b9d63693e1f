import { expect, test } from 'vitest';
import { pixel } from './pixels.ts';
import { HEADLIGHT, useStage } from './stages.ts';

const view = useStage({ backend: 'webgpu' });

/** A green square of four metres in centimetres, which faces front if Z is up. */
const SQUARE = `; FBX 7.4.0 project file
GlobalSettings: { Properties70: { P: "UpAxis", "int", "Integer", "",2 } }
Objects: {
  Model: 1, "Model::square", "Mesh" { }
  Geometry: 2, "Geometry::", "Mesh" {
    Vertices: *12 { a: -200,0,-200,200,0,-200,200,0,200,-200,0,200 }
    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
  }
  Material: 3, "Material::green", "" { Properties70: { P: "DiffuseColor", "Color", "", "A",0,1,0 } }
}
Connections: { C: "OO",1,0 C: "OO",2,1 C: "OO",3,1 }`;

test('a stage fetches the FBX reader, and draws what it reads', async () => {
  const model = await view.stage.load(new File([SQUARE], 'square.fbx'));
  view.models.push(model);
  view.faceOn();
  view.stage.setLights({ ambient: 'black', lights: [HEADLIGHT] });
  await view.stage.addCrowd(model, { positions: [0, 0, 0] });
  const [red, green] = pixel(await view.stage.snapshot(), 48, 16);
  expect([red < 80, green > 150]).toEqual([true, true]);
});
