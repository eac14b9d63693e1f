// The corpus has two KTX2 pictures, each beside a JPEG of the same.
import { expect, test, vi } from 'vitest';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { createTexture, loadPicture } from '../../src/index.ts';
import { chooseFormat } from '../../src/render/ktx2/formats.ts';
import { transcodePictures } from '../../src/render/ktx2/upload.ts';
import { corpusUrl, withCorpus } from './corpus.ts';
import { pixel, shareDiffering } from './pixels.ts';
import { figure } from './rigs.ts';
import { BACKENDS, useStage } from './stages.ts';
import { ssimOf } from './three-picture.ts';

const views = BACKENDS.map((backend) => useStage({ backend }));
const pictureOf = (name) => loadPicture(`/pbr/ktx2/StainedGlassLamp_hardware_${name}`);
const withMap = (picture) => figure({ material: { unlit: true, texture: createTexture(picture) } });

test.each([
  ['every family', /./, true, 512, 'bc7-rgba-unorm'],
  ["a phone's, for ETC1S", /astc|etc2/, true, 512, 'etc2-rgb8unorm'],
  ["a phone's, for UASTC", /astc|etc2/, false, 512, 'astc-4x4-unorm'],
  ['none', /^$/, false, 512, 'rgba8unorm'],
  ['every family, for a picture of part blocks', /./, false, 510, 'rgba8unorm'],
])('the format on a GPU with %s', (_, features, isEtc1s, width, name) => {
  const has = ({ webgpu }) => features.test(webgpu.feature);
  expect(chooseFormat({ isEtc1s, hasAlpha: false, width, height: 8 }, has).webgpu.name).toBe(name);
});

withCorpus(() => {
  test.each(['basecolor', 'normal'])('the %s map looks as its JPEG does, near and far', async (name) => {
    const [ktx2, jpeg] = await Promise.all([pictureOf(`${name}.ktx2`), pictureOf(`${name}.jpg`)]);
    expect([ktx2.width, ktx2.height]).toEqual([512, 512]);
    for (const view of views) {
      const shots = async () => [await view.stage.snapshot(), await view.stage.snapshot({ width: 256 })];
      await view.show(withMap(jpeg));
      const expected = await shots();
      await view.models[0].update(withMap(ktx2));
      for (const [i, shot] of (await shots()).entries())
        expect(ssimOf(shot, expected[i])).toBeGreaterThan(0.9);
    }
  });

  test.each([
    ['EXT_texture_compression_bptc', 'basecolor', 512 ** 2],
    ['WEBGL_compressed_texture_etc', 'basecolor', 512 ** 2 / 2],
    ['WEBGL_compressed_texture_astc', 'normal', 512 ** 2],
    ['no extension', 'normal', undefined],
  ])('with %s, the %s map takes %s bytes compressed', async (offered, name, bytes) => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    const getExtension = gl.getExtension.bind(gl);
    vi.spyOn(gl, 'getExtension').mockImplementation((wanted) =>
      wanted === offered ? getExtension(wanted) : null,
    );
    const uploads = vi.spyOn(gl, 'compressedTexSubImage2D');
    const picture = await pictureOf(`${name}.ktx2`);
    const [ready] = await transcodePictures(packModel(withMap(picture), new Map([[picture, picture]])), {
      gl,
    });
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    ready.toWebGl2(gl, true);
    expect([uploads.mock.calls[0]?.at(-1).length, gl.getError()]).toEqual([bytes, gl.NO_ERROR]);
    getExtension('WEBGL_lose_context').loseContext();
  });

  test('a glTF file with KHR_texture_basisu shows its pictures', async () => {
    const [view] = views;
    view.stage.setLights({ ambient: 'white', lights: [] });
    await view.add(corpusUrl('CesiumBalloonKTX2.glb'));
    expect(view.models[0].warnings).toEqual([]);
    const [red, green, blue] = pixel(await view.stage.snapshot(), 32, 22);
    expect(Math.max(red, green, blue) - Math.min(red, green, blue)).toBeGreaterThan(20);
  });

  const setWord = (at, value) => (bytes) => new DataView(bytes.buffer).setUint32(at, value, true);
  test.each([
    ['is cut short', (bytes) => bytes.slice(0, -9), 'invalid-file', /cut short/],
    ['is only a signature', (bytes) => bytes.slice(0, 12), 'invalid-file', /cut short/],
    ['is vast', setWord(20, 2 ** 31), 'unsupported', /2147483648 by 512 pixels/],
    ['has endless mipmaps', setWord(40, 2 ** 32 - 1), 'invalid-file', /more mipmaps/],
    ['is a cube', setWord(36, 6), 'unsupported', /cube/],
    ['is not Basis', setWord(12, 37), 'unsupported', /neither ETC1S nor UASTC/],
    ['unpacks to gigabytes', setWord(96, 2 ** 31), 'invalid-file', /more data/],
    ['has damaged data', (bytes) => bytes.fill(255, 1000), 'invalid-file', /is damaged/],
  ])('a picture that %s is refused by name, and changes nothing', async (_, spoil, code, cause) => {
    const [, view] = views;
    const good = await pictureOf('normal.ktx2');
    const before = await view.show(figure());
    const copy = good.bytes.slice();
    const bad = { name: 'bad.ktx2', bytes: spoil(copy) ?? copy };
    const error = await view.models[0].update(withMap(bad)).catch((error) => error);
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
    expect(error.message).toContain('"bad.ktx2"');
    expect(shareDiffering(await view.stage.snapshot(), before, 0)).toBe(0);
  });
});
