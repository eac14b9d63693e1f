// What three.js's shaders call to draw impostors. As in embedded.wgsl, the entry point is cut out again.
import package::three::impostor::impostorVertex;

@vertex
fn vertex() -> @builtin(position) vec4f {
  return impostorVertex(0u, 0u, vec4u()).tint;
}
