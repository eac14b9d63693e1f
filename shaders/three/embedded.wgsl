// The linker and naga keep only what an entry point uses. tools/embedded-shader.ts cuts this one out again.
import package::three::pose_vertex::poseVertex;

@vertex
fn vertex() -> @builtin(position) vec4f {
  return poseVertex(0u, vec3f(), vec3f(), vec4f(), vec4f(), vec2f())[0];
}
