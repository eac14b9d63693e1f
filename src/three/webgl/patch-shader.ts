import type { Material, Texture, WebGLProgramParametersWithUniforms, WebGLRenderer } from 'three';
import functions from '../../../shaders/three/embedded.wgsl?webgl2&embedded';

/** Attributes that are the same for a whole draw. three.js uploads no uniforms between two draws of one material. */
export const [RUN_LOCATION, EYE_LOCATION] = [14, 15];

const MAIN = /void main\(\s*\)\s*{/;

const DECLARATIONS = `
uniform highp usampler2DArray rigstage_palette;
uniform highp usampler2D rigstage_models, rigstage_morphs;
in vec4 rigstageEntries, rigstageWeights;
in vec2 rigstageTags;
layout(location = ${RUN_LOCATION}) in vec2 rigstageRun;
layout(location = ${EYE_LOCATION}) in vec3 rigstageEye;`;

/** These hide the attributes of the same names from all that follows. */
const pose = (hasNormals: boolean): string => `
mat4 rigstagePosed = rigstage_poseVertex(uint(rigstageRun.x) + uint(gl_InstanceID) * uint(rigstageRun.y),
  position, ${hasNormals ? 'normal' : 'vec3(0.0, 1.0, 0.0)'}, rigstageEntries, rigstageWeights, rigstageTags);
vec3 position = rigstagePosed[0].xyz + rigstageEye;
vec3 normal = rigstagePosed[1].xyz;`;

const TINT = {
  varyings: 'varying vec4 rigstageFactor;\nvarying vec3 rigstageColor;\n',
  vertex: 'rigstageFactor = rigstagePosed[2];\nrigstageColor = rigstagePosed[3].rgb;',
  fragment: 'diffuseColor = diffuseColor * rigstageFactor + vec4(rigstageColor, 0.0);\n',
};

/** What makes a copy of `source` draw members. The user's own `onBeforeCompile` still runs. */
export function patchesFor(
  source: Material,
  features: number,
  { isTinted, hasNormals }: { readonly isTinted: boolean; readonly hasNormals: boolean },
  textures: Record<string, Texture>,
): Pick<Material, 'onBeforeCompile' | 'customProgramCacheKey'> {
  const tint = isTinted ? TINT : { varyings: '', vertex: '', fragment: '' };
  const code = functions.replace('RIGSTAGE_FEATURES', `${features}u`);
  return {
    customProgramCacheKey: () =>
      `${source.customProgramCacheKey()} rigstage ${features} ${isTinted} ${hasNormals}`,
    onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
      const uniforms = Object.entries(textures).map(([name, value]) => [name, { value }]);
      shader.uniforms = { ...shader.uniforms, ...Object.fromEntries(uniforms) };
      shader.fragmentShader =
        tint.varyings + shader.fragmentShader.replace('#include <map_fragment>', `${tint.fragment}$&`);
      source.onBeforeCompile(shader, renderer);
      shader.vertexShader = shader.vertexShader.replace(
        MAIN,
        (main) => `${DECLARATIONS}\n${tint.varyings}${code}\n${main}${pose(hasNormals)}\n${tint.vertex}\n`,
      );
    },
  };
}
