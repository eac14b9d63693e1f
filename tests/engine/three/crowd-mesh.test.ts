// A crowd in a three.js scene, held to the picture of ordinary clones in the same scene.

import * as THREE from 'three';
import { expect, test, vi } from 'vitest';
import { createDancer } from '../../../src/figures/index.ts';
import { createJoint } from '../../../src/index.ts';
import { createCrowdMesh } from '../../../src/three/index.ts';
import { slow } from '../../slow.ts';
import { expectNear } from '../near.ts';
import { expectPixel, outline, shareDiffering, texture } from '../pixels.ts';
import { expectRefused } from '../refusal.ts';
import { ball, clip, figure, forCorners, square, track } from '../rigs.ts';
import { clones, glState, loaded, onEachRenderer, optionsFor, SIZE } from './scenes.ts';

const dancer = await loaded(createDancer());
dancer.scene.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
const CLIP = dancer.animations[0].name;
const MEMBERS = [
  { position: [0, 0, 0] },
  { position: [1.1, 0, -0.6], heading: 70, timeOffset: 0.4, scale: [1.2, 0.9, 1] },
  { position: [-1, 0, 0.3], heading: -40, timeOffset: 0.9 },
  // Out of the picture, with its shadow in it.
  { position: [4.2, 0, 2.2], timeOffset: 0.2, scale: [2, 2, 2] },
];

function lookAt(camera, eye, target) {
  camera.position.set(...eye);
  camera.lookAt(...target);
  return camera;
}

/** A floor, a post that hides some of the members, two lights with shadows, and fog. */
function level() {
  const scene = new THREE.Scene();
  const material = new THREE.MeshLambertMaterial({ color: 'tan' });
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(20, 20).rotateX(-Math.PI / 2), material);
  const post = new THREE.Mesh(new THREE.BoxGeometry(0.2, 4, 0.2).translate(0.4, 0, 1.5), material);
  const [sun, lamp] = [new THREE.DirectionalLight('white', 2), new THREE.PointLight('orange', 8)];
  sun.position.set(8, 4, 4);
  lamp.position.set(-2, 2.5, 1);
  for (const light of [sun, lamp]) light.shadow.mapSize.set(256, 256);
  for (const object of [floor, post]) object.receiveShadow = true;
  for (const object of [post, sun, lamp]) object.castShadow = true;
  scene.fog = new THREE.Fog('skyblue', 3, 14);
  return scene.add(floor, post, sun, lamp, new THREE.AmbientLight('white', 0.4));
}

const flat = (more) => new THREE.MeshBasicMaterial(more);
const faceOn = () => lookAt(new THREE.OrthographicCamera(-1, 1, 1, -1), [0, 0, 10], [0, 0, 0]);
const named = (name, object) => Object.assign(object, { name });

onEachRenderer((view, kind) => {
  test(
    "under its parent's transform, it looks as clones do, to two cameras in a frame and through a render target",
    slow(kind.endsWith('WebGL2')),
    async () => {
      const { renderer } = view;
      const [scene, parent] = [level(), new THREE.Group()];
      parent.position.set(0.2, 0, -0.3);
      parent.rotation.y = 0.3;
      parent.scale.setScalar(0.9);
      scene.add(parent);
      renderer.toneMapping = THREE.ACESFilmicToneMapping;
      const camera = lookAt(new THREE.PerspectiveCamera(40), [0, 2, 4.5], [0, 0.7, 0]);
      const overhead = lookAt(new THREE.OrthographicCamera(-3, 3, 3, -3), [0, 5, -3], [0, 0, 0]);
      const target = new THREE.RenderTarget(64, 64);
      const screen = new THREE.Mesh(
        new THREE.PlaneGeometry(1.2, 1.2).translate(-1.3, 1.8, -1),
        flat({ map: target.texture }),
      );
      const draw = () => {
        renderer.setRenderTarget(target);
        renderer.render(scene, overhead);
        renderer.setRenderTarget(null);
        renderer.render(scene.add(screen), camera);
        screen.removeFromParent();
      };
      const empty = view.picture(scene, camera, draw);
      parent.add(clones(dancer, CLIP, MEMBERS, 0.7));
      const expected = view.picture(scene, camera, draw);
      const crowd = await view.addCrowd(dancer, { clip: CLIP, ...optionsFor(MEMBERS) });
      parent.clear().add(crowd);
      crowd.update(0.7);
      expect(shareDiffering(expected, empty)).toBeGreaterThan(0.1);
      expect(shareDiffering(view.picture(scene, camera, draw), expected)).toBeLessThan(0.002);
      // Whatever it has done to the renderer, the rest draws as before.
      crowd.dispose();
      expect(shareDiffering(view.picture(scene, camera, draw), empty, 0)).toBe(0);
    },
  );

  test(
    'textures, masks, vertex colours and morphs are those of the source, and its material can be changed',
    slow(kind.endsWith('WebGL2')),
    async () => {
      const targets = [{ name: 'Lean', positions: Float32Array.of(0, 0, 0, 0, 0, 0, 0.6, 0, 0, 0.6, 0, 0) }];
      const checks = await texture([4, 4], (x, y) => [60 * x, 255, 60 * y, (x + y) % 3 ? 255 : 0]);
      const gltf = await loaded(
        figure({
          mesh: square(1, { targets, colors: forCorners([1, 0.5, 1, 1]) }),
          material: { unlit: true, texture: checks, alpha: 'mask' },
          rest: { weights: [0] },
          clips: [clip(1, [track('weights', [0, 1], [0, 1])], 'lean')],
        }),
      );
      const members = [
        { position: [-0.4, 0.4, 0] },
        { position: [0.2, -0.4, 0], timeOffset: 0.5, scale: [-1, 1, 1] },
      ];
      const crowd = await view.addCrowd(gltf, optionsFor(members));
      crowd.time = 0.25;
      const [ours, theirs] = [crowd, clones(gltf, 'lean', members, 0.25)].map((object) =>
        new THREE.Scene().add(object),
      );
      const before = view.picture(ours, faceOn());
      expect(shareDiffering(before, view.picture(theirs, faceOn()))).toBeLessThan(0.002);
      gltf.scene.traverse(({ material }) => material?.color.set('red'));
      const after = view.picture(ours, faceOn());
      expect(shareDiffering(after, view.picture(theirs, faceOn()))).toBeLessThan(0.002);
      expect(shareDiffering(after, before)).toBeGreaterThan(0.2);
    },
  );

  test(
    'members have their own places in the very next frame, and their tints, colours, parts, opacity and attachments',
    slow(kind.endsWith('WebGL2')),
    async () => {
      const quad = (name, x, material) =>
        named(name, new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5).translate(x, 0, 0), material));
      const source = new THREE.Group().add(
        quad('Left', -0.25, flat({ name: 'Shirt', color: 'blue' })),
        quad('Right', 0.25, flat()),
      );
      const crowd = await view.addCrowd(source, { positions: [9, 0, 0, 0, -0.5, 0] });
      const scene = Object.assign(new THREE.Scene().add(crowd), { background: new THREE.Color('black') });
      const expectSquares = (...colors) => {
        const picture = view.picture(scene, faceOn());
        for (const [at, color] of colors.entries())
          expectPixel(picture, color, at % 2 ? 80 : 48, at < 2 ? 32 : 96);
      };
      crowd.setMember(0, { position: [0, 0.5, 0], tint: [1, 0, 1] });
      expectSquares([0, 0, 255], [255, 0, 255], [0, 0, 255], [255, 255, 255]);
      crowd.setMember(0, { colors: { Shirt: 'yellow' }, parts: { Right: false } });
      crowd.setMember(1, { opacity: 0 });
      await crowd.settled();
      expectSquares([255, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]);
      crowd.setMember(1, { opacity: 0.9999 });
      await crowd.attach(quad('Badge', 0.25, flat({ color: 'lime' })), 'Right', {
        translation: [0, 0, 0.1],
        members: [1],
      });
      await crowd.setCount(300);
      crowd.setAll({ visible: false }, { first: 2 });
      expectSquares([255, 0, 0], [0, 0, 0], [0, 0, 255], [0, 255, 0]);
    },
  );

  test('a rig is drawn with its levels, and follows a path', slow(kind.endsWith('WebGL2')), async () => {
    const rig = figure({ mesh: ball(), material: { unlit: true } });
    const crowd = await view.addCrowd(rig, {
      detail: 'auto',
      positions: [0, 0, 0, 0.7, 0.7, 0],
      scales: [1, 1, 1, 0.05, 0.05, 0.05],
    });
    const scene = new THREE.Scene().add(crowd);
    const arrivals = [];
    crowd.on('arrive', (members) => arrivals.push(...members));
    await crowd.follow([-0.5, 0, 0], { speed: 1, members: [0] });
    await crowd.settled();
    crowd.update(0.25);
    expectNear(outline(view.picture(scene, faceOn())), [16, 18, 110, 96], 1);
    expect(arrivals).toEqual([]);
    crowd.update(0.3);
    expect(arrivals).toEqual([0]);
    expectNear((await crowd.readPose(0)).slice(12, 15), [-0.5, 0, 0], 1e-4);
    expectNear(outline(view.picture(scene, faceOn())), [0, 18, 110, 96], 1);
  });

  // The third kind has the first's engine and the second's materials.
  if (kind.endsWith('WebGL2')) return;

  test('a mesh without normals is shaded as its clones are, by an override material too', async () => {
    const geometry = new THREE.SphereGeometry(0.8, 5, 3).deleteAttribute('normal');
    const source = new THREE.Mesh(geometry, flat());
    const overrideMaterial = new THREE.MeshNormalMaterial({ flatShading: kind === 'WebGLRenderer' });
    const crowd = await view.addCrowd(source, { positions: [0, 0, 0] });
    const pictures = [crowd, source].map((object) =>
      view.picture(Object.assign(new THREE.Scene().add(object), { overrideMaterial }), faceOn()),
    );
    expect(new Set(new Uint32Array(pictures[1].data.buffer)).size).toBeGreaterThan(4);
    expect(shareDiffering(...pictures)).toBeLessThan(0.002);
  });

  test(
    'it blends, plays a layer, moves by its root and tells of markers',
    slow(kind !== 'WebGLRenderer'),
    async () => {
      const joints = [createJoint('root', -1), createJoint('arm', 0)];
      const move = (joint, name, to) =>
        clip(1, [{ ...track('translation', [0, 1], [0, 0, 0, ...to]), joint }], name);
      const rig = figure({
        mesh: square(0.25),
        joints,
        clips: [
          move(0, 'right', [0.2, 0, 0]),
          move(0, 'far', [0.6, 0, 0]),
          move(1, 'up', [0, 1, 0]),
          move(1, 'down', [0, -0.2, 0]),
        ],
      });
      rig.parts[0].joint = 1;
      const crowd = await view.addCrowd(rig, { positions: [-0.5, 0, 0], rootMotion: 'move' });
      const scene = new THREE.Scene().add(crowd);
      const expectAt = (x, y) =>
        expectNear(
          outline(view.picture(scene, faceOn())),
          [x - 0.125, -y - 0.125, x + 0.125, 0.125 - y].map((at) => 64 + 64 * at),
          1,
        );
      const marked = vi.fn();
      crowd.onMarker('right', [0.9], marked);
      await crowd.settled();
      crowd.update(2.5);
      expectAt(0, 0);
      expect(marked).toHaveBeenCalledOnce();

      const before = glState(view.renderer);
      crowd.play('up', { from: 'arm', time: 0 });
      await crowd.settled();
      crowd.update(0.5);
      await crowd.readPose(0);
      expect(glState(view.renderer).filter((value, at) => value !== before[at])).toEqual([]);
      expectAt(0.1, 0.5);

      crowd.play(null, { from: 'arm' });
      await crowd.blend(['down', 'up'], { thresholds: [0, 1], value: 0.5 });
      crowd.setMember(0, { position: [0, 0, 0], time: 0 });
      await crowd.settled();
      crowd.update(0.5);
      expectAt(0, 0.2);
    },
  );

  if (kind !== 'WebGLRenderer') return;

  test("a scene's override material draws it, and so does a material that onBeforeCompile has changed", async () => {
    const camera = lookAt(new THREE.PerspectiveCamera(40), [0, 2, 4.5], [0, 0.7, 0]);
    const crowd = await view.addCrowd(dancer, { clip: CLIP, ...optionsFor(MEMBERS) });
    const scenes = [crowd, clones(dancer, CLIP, MEMBERS, 0)].map((object) =>
      Object.assign(new THREE.Scene().add(object), { overrideMaterial: new THREE.MeshNormalMaterial() }),
    );
    expect(shareDiffering(...scenes.map((scene) => view.picture(scene, camera)))).toBeLessThan(0.004);

    const material = flat();
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <begin_vertex>',
        '$&\ntransformed.x += 0.5;',
      );
    };
    const shifted = await view.addCrowd(new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5), material), {
      positions: [0, 0.5, 0],
    });
    expect(outline(view.picture(new THREE.Scene().add(shifted), faceOn()))).toEqual([80, 16, 112, 48]);
  });

  test("a rig's finish, normal map and occlusion look as GLTFLoader's do", async () => {
    const material = {
      metallic: 0.6,
      roughness: 0.8,
      normalScale: 0.8,
      occlusionStrength: 0.9,
      normalTexture: await texture([2, 2], (x, y) => [60 + 130 * x, 40 + 170 * y, 200, 255]),
      occlusionTexture: await texture([3, 1], (x) => [120 * x, 0, 0, 255]),
      metallicRoughnessTexture: await texture([1, 3], (_, y) => [0, 250 - 60 * y, 120 * y, 255]),
    };
    const rig = figure({ material });
    const objects = [await view.addCrowd(rig, { positions: [0, 0, 0] }), (await loaded(rig)).scene];
    const pictures = objects.map((object) => {
      const sun = new THREE.DirectionalLight('white', 2).translateX(0.5).translateZ(1);
      return view.picture(new THREE.Scene().add(object, sun, new THREE.AmbientLight('white', 1)), faceOn());
    });
    expect(new Set(new Uint32Array(pictures[1].data.buffer)).size).toBeGreaterThan(9);
    expect(shareDiffering(...pictures, 2)).toBe(0);
  });

  test('a raycaster finds the points that it finds on clones, with the member', async () => {
    const crowd = await view.addCrowd(dancer, { clip: CLIP, ...optionsFor(MEMBERS) });
    const copies = clones(dancer, CLIP, MEMBERS, 0.7);
    const parent = new THREE.Group().add(crowd, copies);
    parent.scale.set(2, 1.5, 2);
    parent.position.set(3, 1, 0);
    crowd.update(0.7);
    parent.updateMatrixWorld();
    for (const [member, { position }] of MEMBERS.entries()) {
      const chest = new THREE.Vector3(...position).setY(1).applyMatrix4(parent.matrixWorld);
      const raycaster = new THREE.Raycaster(chest.clone().setZ(20), new THREE.Vector3(0, 0, -1));
      const [[ours], [theirs]] = [crowd, copies].map((object) => raycaster.intersectObject(object));
      expect([ours?.member, ours?.instanceId]).toEqual(theirs ? [member, member] : [undefined, undefined]);
      if (member === 0) expect(ours.object).toBe(crowd);
      if (theirs) expectNear([ours.distance, ...ours.point], [theirs.distance, ...theirs.point], 1e-3);
    }
  });

  test('a Box3 holds the members, a traversal can set its shadows, and a clone is refused', async () => {
    const crowd = await view.addCrowd(figure({ mesh: square(0.5) }), { positions: [0, 0, 0, 1, 1, 1] });
    crowd.setMember(1, { position: [4, 2, -1] });
    crowd.position.x = 10;
    for (const precise of [false, true]) {
      const { min, max } = new THREE.Box3().setFromObject(crowd, precise);
      expectNear([...min, ...max], [9.75, -0.25, -1, 14.25, 2.25, 0], 0.01);
    }
    crowd.traverse((object) => object.isMesh && Object.assign(object, { castShadow: true }));
    expect([crowd.castShadow, crowd.receiveShadow]).toEqual([true, false]);
    await expectRefused(() => crowd.clone(), 'unsupported', /cannot be cloned/);
  });

  test('a frame keeps the colour mask without asking for it, and binds nothing that has been deleted', async () => {
    const [scene, gl] = [new THREE.Scene(), view.renderer.getContext()];
    const material = flat({ colorWrite: false });
    const crowd = await view.addCrowd(new THREE.Mesh(new THREE.PlaneGeometry(), material));
    const other = new THREE.Mesh(new THREE.PlaneGeometry(), flat({ wireframe: true, fog: false }));
    view.picture(scene.add(crowd), faceOn());
    // A program and the engine's textures are deleted while they are bound.
    await crowd.setCount(3000);
    view.picture(new THREE.Scene().add(other), faceOn());
    other.material.dispose();
    const asked = vi.spyOn(gl, 'getParameter');
    crowd.update(0.1);
    expect(new Set(new Uint32Array(view.picture(scene, faceOn()).data.buffer)).size).toBe(1);
    expect(asked).toHaveBeenCalledWith(gl.VIEWPORT);
    expect(asked).not.toHaveBeenCalledWith(gl.COLOR_WRITEMASK);
  });

  test('it comes back with a lost context, with what was changed meanwhile', async () => {
    const crowd = await view.addCrowd(figure({ mesh: square(0.5) }), { positions: [0, 0, 0] });
    const scene = new THREE.Scene().add(crowd);
    view.picture(scene, faceOn());
    const after = (name) =>
      new Promise((resolve) => view.renderer.domElement.addEventListener(name, () => setTimeout(resolve)));
    view.renderer.forceContextLoss();
    await after('webglcontextlost');
    crowd.setMember(0, { position: [0.5, 0, 0] });
    crowd.update(0.1);
    const grown = crowd.setCount(1000);
    crowd.setAll({ visible: false }, { first: 1 });
    view.renderer.forceContextRestore();
    await grown;
    await crowd.settled();
    expect(outline(view.picture(scene, faceOn()))).toEqual([80, SIZE / 2 - 16, 112, SIZE / 2 + 16]);
  });

  test('dispose frees what it made on the GPU, and later calls say so', async () => {
    const { memory } = view.renderer.info;
    const before = { ...memory };
    const crowd = await view.addCrowd(
      figure({ material: { texture: await texture([1, 1], () => [9, 9, 9, 255]), unlit: true } }),
    );
    const scene = new THREE.Scene().add(crowd);
    view.picture(scene, faceOn());
    expect(memory).not.toEqual(before);
    crowd.dispose();
    expect([memory, scene.children]).toEqual([before, []]);
    await expectRefused(() => crowd.play(null), 'disposed', /crowd mesh has been disposed of/);
  });

  test('what it cannot draw is refused by name', async () => {
    const { renderer } = view;
    const box = (material) => new THREE.Mesh(new THREE.BoxGeometry(), material);
    for (const [args, code, words] of [
      [
        [renderer, box(new THREE.RawShaderMaterial({ name: 'Lava' }))],
        'unsupported',
        /RawShaderMaterial "Lava"/,
      ],
      [[renderer, box(new THREE.ShaderMaterial())], 'unsupported', /A ShaderMaterial cannot/],
      [
        [renderer, named('Trees', new THREE.InstancedMesh(new THREE.BoxGeometry(), flat(), 2))],
        'unsupported',
        /"Trees", which is instanced/,
      ],
      [[renderer.domElement, dancer], 'invalid-argument', /renderer must be three.js's WebGLRenderer/],
      [[renderer, 'Fox.glb'], 'invalid-argument', /source must be a loader's result/],
      [[renderer, dancer, { clip: 'Fly' }], 'invalid-argument', /clip must be one that/],
      [[renderer, dancer, { count: 1_000_000 }], 'too-large', /can have [\d,]+ members. Make several/],
    ])
      await expectRefused(() => createCrowdMesh(...args), code, words);
  });
});
