// What three.js's fragment shaders call to bake and to read impostors. The entry point is cut out again.
import package::engine::impostors::spread::spreadCosine;
import package::three::impostor::{decodeTexel, encodeTexel};

@vertex
fn vertex() -> @builtin(position) vec4f {
  let texel = encodeTexel(vec3f(), vec3f(), vec3f(), vec2f(), 0.0);
  return vec4f(decodeTexel(texel, vec4f(), vec4u()).alpha, spreadCosine(0.0, 0.0), 0.0, 0.0);
}
