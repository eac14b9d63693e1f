// Shaders as tools/shader-plugin.ts builds them.

interface LinkedShader {
  readonly label: string;
  /** The binding number of each resource that the shader uses, by its name in the WGSL. */
  readonly bindings: Readonly<Record<string, number>>;
}

interface WgslShader extends LinkedShader {
  readonly code: string;
}

interface GlslShader extends LinkedShader {
  /** The source of each entry point, less its `#version` line. */
  readonly stages: Readonly<Record<string, string>>;
}

declare module '*.wgsl?webgpu' {
  const shader: WgslShader;
  export default shader;
}

declare module '*.wgsl?webgl2' {
  const shader: GlslShader;
  export default shader;
}

/** The functions that the file uses, as tools/embedded-shader.ts gives them. */
declare module '*&embedded' {
  const code: string;
  export default code;
}

/** The file's structs by name, as tools/layout-plugin.ts measures them. */
declare module '*.wgsl?layout' {
  const structs: Readonly<Record<string, import('./struct-words.ts').StructLayout>>;
  export default structs;
}
