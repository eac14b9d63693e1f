import { describe, expect, test } from 'vitest';
import { toLinear } from '../../../src/view/color.ts';
import { expectNumbers, expectRefusal, expectWarnings, PNG, readFiles, TinyGltf } from './tiny-gltf.ts';

async function readMaterial(gltf, ...warnings) {
  const model = await gltf.read();
  expectWarnings(model.warnings, ...warnings);
  return model.rig.parts[0].material;
}

const toPhong = (material) => readMaterial(new TinyGltf().picture().material(material));
const fromPbr = (pbrMetallicRoughness) => toPhong({ pbrMetallicRoughness });

describe('onto Phong', () => {
  test('a fully rough metal keeps its colour, in sRGB, and has no highlight', async () => {
    const { color, opacity, specular } = await fromPbr({ baseColorFactor: [0.21404114, 1, 0, 0.25] });
    expectNumbers([...color, opacity, ...specular], [0.5, 1, 0, 0.25, 0, 0, 0]);
  });

  test('a half-rough non-metal has a faint white highlight', async () => {
    const phong = await fromPbr({ baseColorFactor: [1, 0, 0, 1], metallicFactor: 0, roughnessFactor: 0.5 });
    // α² = 1/16: the exponent is (32 - 2)/4, and the strength 0.04 · 4 · 0.75.
    expectNumbers([phong.shininess, ...toLinear(phong.specular)], [7.5, 0.12, 0.12, 0.12]);
  });

  test("a mirror's highlight is finite, and of its hue", async () => {
    const phong = await fromPbr({ baseColorFactor: [0.8, 0.4, 0, 1], roughnessFactor: 0 });
    expectNumbers([phong.shininess, ...toLinear(phong.specular)], [1000, 1, 0.5, 0]);
  });

  test('factors of 1 beside a map are kept for PBR, and give Phong a satin non-metal', async () => {
    const mapped = await fromPbr({ metallicRoughnessTexture: { index: 0 } });
    const { specular, shininess } = await fromPbr({ metallicFactor: 0, roughnessFactor: 0.6 });
    expect(mapped).toMatchObject({ specular, shininess, metallic: 1, roughness: 1 });
  });

  test('emission is scaled by its strength, and shares its picture', async () => {
    const { emissive, texture, emissiveTexture } = await toPhong({
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
      emissiveFactor: [1, 0.5, 0],
      emissiveTexture: { index: 0 },
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
    });
    expectNumbers(toLinear(emissive), [4, 2, 0]);
    expect(emissiveTexture.picture).toBe(texture.picture);
  });

  test.each([
    [0, 0.8],
    [0.5, 0.4],
    [1, undefined],
  ])('at a metallic factor of %f, a transmission of 0.8 is %s', async (metallicFactor, expected) => {
    const extensions = { KHR_materials_transmission: { transmissionFactor: 0.8 } };
    expect((await toPhong({ pbrMetallicRoughness: { metallicFactor }, extensions })).transmission).toBe(
      expected,
    );
  });

  test('specular-glossiness gives its diffuse', async () => {
    const glossy = { diffuseFactor: [0, 1, 0, 0.5], diffuseTexture: { index: 0 }, glossinessFactor: 0 };
    const phong = await toPhong({ extensions: { KHR_materials_pbrSpecularGlossiness: glossy } });
    expectNumbers([...phong.color, phong.opacity, ...phong.specular], [0, 1, 0, 0.5, 0, 0, 0]);
    expect(phong.texture.picture.bytes).toEqual(PNG);
  });

  test.each([
    [{}, { alpha: 'opaque', twoSided: false, unlit: false }],
    [
      { alphaMode: 'MASK', alphaCutoff: 0.25 },
      { alpha: 'mask', cutoff: 0.25 },
    ],
    [
      { alphaMode: 'BLEND', doubleSided: true },
      { alpha: 'blend', twoSided: true },
    ],
    [
      { emissiveFactor: [1, 1, 1], extensions: { KHR_materials_unlit: {} } },
      { unlit: true, emissive: [0, 0, 0] },
    ],
  ])('%j', async (material, expected) => expect(await toPhong(material)).toMatchObject(expected));
});

describe('textures', () => {
  test('wrap and filter', async () => {
    const gltf = new TinyGltf({ samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }] }).textured();
    expect((await readMaterial(gltf)).texture).toMatchObject({
      wrap: ['repeat', 'repeat'],
      magnify: 'linear',
    });
    gltf.json.textures[0].sampler = 0;
    expect((await readMaterial(gltf)).texture).toMatchObject({
      wrap: ['clamp', 'mirror'],
      magnify: 'nearest',
    });
  });

  test.each([
    [9728, 'nearest', 'none'],
    [9729, 'linear', 'none'],
    [9984, 'nearest', 'nearest'],
    [9985, 'linear', 'nearest'],
    [9986, 'nearest', 'linear'],
    [9987, undefined, undefined],
  ])('minFilter %i', async (minFilter, ...expected) => {
    const gltf = new TinyGltf({ samplers: [{ minFilter }] }).textured();
    gltf.json.textures[0].sampler = 0;
    const { minify, mipmaps } = (await readMaterial(gltf)).texture;
    expect([minify, mipmaps]).toEqual(expected);
  });

  test('a transform scales, turns +u towards -v, and offsets', async () => {
    const KHR_texture_transform = { offset: [5, 7], rotation: Math.PI / 2, scale: [2, 3], texCoord: 0 };
    const { texture } = await fromPbr({
      baseColorTexture: { index: 0, texCoord: 1, extensions: { KHR_texture_transform } },
    });
    expectNumbers([texture.uvSet, ...texture.transform], [0, 0, -2, 3, 0, 5, 7]);
  });

  test('a picture holds only its own bytes', async () => {
    for (const image of [
      undefined,
      { uri: `data:image/png;base64,${Buffer.from(PNG).toString('base64')}` },
    ]) {
      const { texture } = await readMaterial(new TinyGltf().textured(image));
      expect(new Uint8Array(texture.picture.bytes.buffer)).toEqual(PNG);
    }
  });

  test('images with one URI are one picture', async () => {
    const image = { uri: 'p.png' };
    const gltf = new TinyGltf().textured(image);
    Object.assign(gltf.json, { images: [image, image], textures: [{ source: 0 }, { source: 1 }] });
    Object.assign(gltf.json.materials[0], { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 1 } });
    const { material } = (await readFiles({ 'a.glb': gltf.glb(), 'p.png': PNG })).rig.parts[0];
    expect(material.emissiveTexture.picture).toBe(material.texture.picture);
  });

  test('WebP is preferred to its fallback', async () => {
    const gltf = new TinyGltf({ extensionsRequired: ['EXT_texture_webp'] }).textured({ uri: 'unused.png' });
    gltf.json.images.push({
      name: 'small',
      bufferView: gltf.view(new TextEncoder().encode('RIFF\n\0\0\0WEBP')),
    });
    gltf.json.textures[0].extensions = { EXT_texture_webp: { source: 1 } };
    expect((await readMaterial(gltf)).texture.picture.name).toBe('small');
  });

  test('KTX2 is preferred to its fallback, unless it is missing', async () => {
    const withKtx2 = (image) => {
      const gltf = new TinyGltf({ extensionsUsed: ['KHR_texture_basisu'] }).textured();
      gltf.json.images.push(image(gltf));
      gltf.json.textures[0].extensions = { KHR_texture_basisu: { source: 1 } };
      return readMaterial(gltf);
    };
    const signature = Uint8Array.of(0xab, ...new TextEncoder().encode('KTX 20'));
    const { texture } = await withKtx2((gltf) => ({ name: 'skin', bufferView: gltf.view(signature) }));
    expect(texture.picture.name).toBe('skin');
    expect((await withKtx2(() => ({ uri: 'gone.ktx2' }))).texture.picture.bytes[0]).toBe(0x89);
  });

  test('nothing is emitted if the emissive map is missing', async () => {
    const glowing = { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } };
    const gltf = new TinyGltf().picture({ uri: 'glow.png' }).material(glowing);
    expect((await readMaterial(gltf, /glow\.png/)).emissive).toEqual([0, 0, 0]);
  });

  test('a picture that is never shown may be missing', async () => {
    await readMaterial(
      new TinyGltf().picture({ uri: 'glow.png' }).material({ emissiveTexture: { index: 0 } }),
    );
  });
});

describe('extensions that are not read', () => {
  test('those of looks, and optional ones, are named', async () => {
    const gltf = new TinyGltf({ extensionsRequired: ['KHR_materials_sheen'], extensionsUsed: ['ACME_fur'] });
    await readMaterial(gltf, /KHR_materials_sheen/, /ACME_fur/);
  });

  test('an unknown required one is refused', () =>
    expectRefusal(new TinyGltf({ extensionsRequired: ['ACME_shape'] }).read(), 'unsupported', /ACME_shape/));
});
