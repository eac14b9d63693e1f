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

/** A WGSL struct, in 32-bit words. */
interface StructLayout {
  readonly words: number;
  /** Where each field starts. */
  readonly offsets: Readonly<Record<string, number>>;
}

/** The file's structs by name, as tools/layout-plugin.ts measures them. */
declare module '*.wgsl?layout' {
  const structs: Readonly<Record<string, StructLayout>>;
  export default structs;
}
