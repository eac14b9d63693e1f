// A stage that has served one suite has compiled its shaders, which on a software GPU is most of a suite's time.
import { DEFAULT_CAMERA } from '../../src/view/camera.ts';
import { DEFAULT_LIGHTING } from '../../src/view/lighting.ts';

const spares = [];
const nameOf = (kind) => String(Object.entries(kind).sort());

/** `kind` is the options that the stage was made with. */
export function keepSpare(kind, { stage, element }) {
  element.remove();
  spares.push({ name: nameOf(kind), stage, element });
}

/** A stage of a kind and its element, with the camera, lights and scenery of a new one. Nothing if none is spare. */
export function takeSpare(kind, background) {
  const index = spares.findIndex(({ name }) => name === nameOf(kind));
  if (index < 0) return undefined;
  const [{ stage, element }] = spares.splice(index, 1);
  stage.setLights(DEFAULT_LIGHTING);
  stage.setCamera(DEFAULT_CAMERA);
  stage.setShadows(false);
  stage.setFloor(null);
  stage.setFog(null);
  stage.setShading('phong');
  stage.setExposure(1);
  void stage.setEnvironment(null);
  stage.setBackground(background);
  return { stage, element };
}
