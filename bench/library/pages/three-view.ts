import { AmbientLight, Color, DirectionalLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';

/** What `createStage` gives: a lit scene, antialiased, that fills the view. The camera shows `width` units of ground. */
export function createView(width: number): { scene: Scene; render: () => void; renderer: WebGLRenderer } {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(innerWidth, innerHeight);
  document.querySelector('#view')?.append(renderer.domElement);
  const scene = new Scene().add(new AmbientLight('white', 1), new DirectionalLight('white', 2));
  scene.background = new Color('#1b2030');
  const camera = new PerspectiveCamera(40, innerWidth / innerHeight, width / 100, width * 10);
  camera.position.set(0.5 * width, 0.6 * width, 1.2 * width);
  camera.lookAt(0, 0, 0);
  return { scene, renderer, render: () => renderer.render(scene, camera) };
}
