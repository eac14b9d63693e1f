import { type ArrayCamera, type Camera, Frustum, Matrix4, Vector3 } from 'three';
import { FRAME, FrameData } from '../../engine/frame-data.ts';

/** A crowd as one camera sees it, in the crowd's own space. */
export interface View {
  readonly data: FrameData;
  readonly eye: Vector3;
  readonly isShadow: boolean;
}

/** Levels are chosen as if figures were this much of their size in a shadow map, whose edges are blurred anyway. */
const SHADOW_SCALE = 0.25;

const [modelView, scratch, frustum] = [new Matrix4(), new Matrix4(), new Frustum()];

function describeView(camera: Camera, height: number): Omit<View, 'isShadow'> {
  const data = new FrameData();
  const { floats } = data;
  const eye = new Vector3().setFromMatrixPosition(scratch.copy(modelView).invert());
  const { elements: m } = modelView;
  const { elements: lens } = camera.projectionMatrix;
  const depthScale = Math.hypot(m[2], m[6], m[10]) || 1;
  const isPerspective = lens[11] !== 0;
  scratch.copy(modelView).setPosition(0, 0, 0).premultiply(camera.projectionMatrix);
  frustum.setFromProjectionMatrix(scratch, camera.coordinateSystem, camera.reversedDepth);
  frustum.planes.forEach(({ normal, constant }, index) => {
    // A far plane at infinity has no normal, and an array of cameras no one frustum. A plane of zeros culls nothing.
    if (Number.isFinite(constant) && !(camera as ArrayCamera).isArrayCamera)
      floats.set([normal.x, normal.y, normal.z, constant], FRAME.planes + 4 * index);
  });
  floats.set(eye.toArray(), FRAME.eye);
  floats.set([-m[2] / depthScale, -m[6] / depthScale, -m[10] / depthScale], FRAME.forward);
  floats[FRAME.perspective] = Number(isPerspective);
  floats[FRAME.focalLength] =
    (Math.abs(lens[5]) * height * modelView.getMaxScaleOnAxis()) / (isPerspective ? 2 * depthScale : 2);
  floats.set([height * Math.abs(lens[5] / lens[0]), height], FRAME.size);
  return { data, eye };
}

/** Gives the same view for as long as a camera and the crowd stand still, so that it is culled and posed only once. */
export class Views {
  #last = new WeakMap<Camera, View & { modelView: Matrix4; projection: Matrix4; height: number }>();

  /** `pixels` is the height of what is drawn into. */
  of(camera: Camera, world: Matrix4, pixels: number, isShadow: boolean): View {
    const height = pixels * (isShadow ? SHADOW_SCALE : 1);
    const last = this.#last.get(camera);
    modelView.multiplyMatrices(camera.matrixWorldInverse, world);
    if (
      last?.height === height &&
      last.modelView.equals(modelView) &&
      last.projection.equals(camera.projectionMatrix)
    )
      return last;
    const view = {
      ...describeView(camera, height),
      modelView: modelView.clone(),
      projection: camera.projectionMatrix.clone(),
      height,
      isShadow,
    };
    this.#last.set(camera, view);
    return view;
  }

  /** Call when the members or the time have changed. */
  forget(): void {
    this.#last = new WeakMap();
  }
}
