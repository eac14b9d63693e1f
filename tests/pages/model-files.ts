import { Document, NodeIO } from '@gltf-transform/core';

/** A triangle with a clip of each name. Clip n raises it from 0 to 1 in n + 1 seconds. */
function createFlag(clipNames, jointName) {
  const document = new Document();
  const buffer = document.createBuffer().setURI('flag.bin');
  const floats = (type, values) =>
    document.createAccessor().setBuffer(buffer).setType(type).setArray(new Float32Array(values));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', floats('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]));
  const node = document.createNode(jointName).setMesh(document.createMesh().addPrimitive(primitive));
  document.createScene().addChild(node);
  for (const [index, name] of clipNames.entries()) {
    const sampler = document
      .createAnimationSampler()
      .setInput(floats('SCALAR', [0, index + 1]))
      .setOutput(floats('VEC3', [0, 0, 0, 0, 1, 0]));
    const channel = document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(node)
      .setTargetPath('translation');
    document.createAnimation(name).addSampler(sampler).addChannel(channel);
  }
  return document;
}

export const flagGlb = (clipNames = ['Hoist'], jointName = 'flag') =>
  new NodeIO().writeBinary(createFlag(clipNames, jointName));

/** Holds files, given as bytes by name, over the page. Gives the function that lets go of them. */
async function dragFiles(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of files)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]),
  );
  await page.dispatchEvent('main', 'dragenter', { dataTransfer });
  return () => page.dispatchEvent('main', 'drop', { dataTransfer });
}

export async function dropFiles(page, files) {
  await (await dragFiles(page, files))();
}

/** As from the desktop: only a real drop has entries for folders. */
export async function dropPaths(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 60, y: 200, data });
}
