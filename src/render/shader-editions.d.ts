// The editions of shaders, as tools/shader-plugin.ts builds them: `name.wgsl?full&webgpu`, `name.wgsl?ibl&webgl2`.

declare module '*&webgpu' {
  const shader: WgslShader;
  export default shader;
}

declare module '*&webgl2' {
  const shader: GlslShader;
  export default shader;
}

/** Only the numbers of its textures and uniform blocks, by their names. */
declare module '*&bindings' {
  const bindings: LinkedShader['bindings'];
  export default bindings;
}
