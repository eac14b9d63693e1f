import cast from '../../../shaders/render/cast.wgsl?webgl2';
import floor from '../../../shaders/render/floor.wgsl?webgl2';
import type { GlRoster } from '../../engine/webgl2/gl-roster.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import { Programs } from '../../engine/webgl2/programs.ts';
import type { Frame, SceneryFrame } from '../backend.ts';
import { casterFeatures, SLOPE_BIAS } from '../scenery/casters.ts';
import { SHADOW_MAP_SIZE } from '../scenery/shadow-camera.ts';
import { setBlending } from './draw-programs.ts';
import type { Painter } from './painter.ts';

/** The shadow map with the pass that fills it, and the floor. */
export class GlScenery {
  readonly #gl: WebGL2RenderingContext;
  readonly #painter: Painter;
  readonly #casters: Programs;
  readonly #floors: Programs;
  #framebuffer: WebGLFramebuffer | undefined;
  #written: SceneryFrame | undefined;

  constructor(painter: Painter) {
    const { gl } = painter;
    this.#painter = painter;
    this.#gl = gl;
    this.#casters = new Programs(gl, cast);
    this.#floors = new Programs(gl, floor);
    gl.polygonOffset(SLOPE_BIAS, 0);
  }

  /** The map stays bound to its unit, and lasts as long as the context. */
  #createMap(): WebGLFramebuffer {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + floor.bindings.shadowMap);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    gl.drawBuffers([gl.NONE]);
    return framebuffer;
  }

  #drawPlainly(features = 0): void {
    this.#gl.disable(this.#gl.CULL_FACE);
    setBlending(this.#gl, features);
  }

  /** Makes the shadow map the target of drawing. Both sides of a triangle cast, so its winding does not matter. */
  #bindMap(clear: boolean): void {
    const gl = this.#gl;
    this.#framebuffer ??= this.#createMap();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    this.#drawPlainly();
    if (clear) gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  /** Uses the program that casts the shadow of a batch with these features. */
  use(features: number): void {
    this.#gl.useProgram(this.#casters.get(casterFeatures(features)));
  }

  /** Uploads a frame's scenery, and draws its shadow map. */
  prepare({ blended }: Frame, scenery: SceneryFrame, roster: GlRoster, timer?: GlTimer): void {
    const painter = this.#painter;
    if (scenery !== this.#written)
      painter.writeUniforms(floor.bindings.scenery, painter.sceneryUniforms, scenery.floats);
    this.#written = scenery;
    if (!scenery.shadow) return;
    painter.writeFrame(scenery.shadow.data);
    timer?.begin('shadow');
    this.#bindMap(true);
    for (const round of roster.plan('light', scenery.shadow, blended).rounds) {
      painter.poseRound(round, timer);
      timer?.begin('shadow');
      this.#bindMap(false);
      painter.drawRuns(round.runs, this);
    }
    this.#gl.disable(this.#gl.POLYGON_OFFSET_FILL);
  }

  drawFloor(features: number): void {
    const gl = this.#gl;
    gl.useProgram(this.#floors.get(features));
    gl.bindVertexArray(null);
    this.#drawPlainly(features);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
