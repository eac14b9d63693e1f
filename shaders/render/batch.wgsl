// What a draw of one batch is given.
import package::engine::material::Material;

@group(0) @binding(5) var<uniform> material: Material;
