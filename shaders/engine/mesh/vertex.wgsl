// As src/engine/pack/mesh/vertex-layout.ts has it.
struct Vertex {
  @location(0) position: vec3f,
  // w counts the part from 1, in the format's steps. It is negative where the triangles were reversed because the rest
  // pose mirrors them.
  @location(1) normal: vec4f,
  // Two pairs of texture coordinates, which the texture slots share.
  @location(2) uvs: vec4f,
  @location(3) color: vec4f,
  @location(4) entries: vec4u,
  @location(5) weights: vec4f,
  @location(6) morphList: u32,
  // The same for the whole draw: the first member's first palette entry, and the entries a member.
  @location(7) run: vec2u,
}

// A vertex from its four rows, for a shader that is not given attributes. Rows that go unused are not read.
fn unpackVertex(a: vec4u, b: vec4u, c: vec4u, d: vec4u) -> Vertex {
  return Vertex(
    bitcast<vec3f>(a.xyz),
    vec4f(unpack2x16snorm(a.w), unpack2x16snorm(b.x)),
    bitcast<vec4f>(vec4u(b.yzw, c.x)),
    vec4f(unpack2x16unorm(c.y), unpack2x16unorm(c.z)),
    (vec4u(c.ww, d.xx) >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu),
    vec4f(unpack2x16unorm(d.y), unpack2x16unorm(d.z)),
    d.w,
    vec2u(),
  );
}
