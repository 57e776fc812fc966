// What every shader starts with. They do the same arithmetic as assembly/raster, which explains it,
// and browser tests hold the two together. scripts/embed-shaders.js fills in that folder's enums
// and constants; a bare entry of Brush, such as Alpha, stands for its value in this pass.

precision highp float;
precision highp int;

#define sat(part) clamp(part, 0., 1.)
#define has(part) ((int(Columns) >> part & 1) > 0)
#define light (int(Finish) == Finish.Light)

uniform float brush[Brush.Length];
uniform highp sampler2D ramps, layer;
uniform highp sampler2DArray atlas;
uniform vec2 screen;
// The slot of the first particle, and whether particles are points rather than instances.
uniform int first;
uniform bool points;

// Part 0 is the colour, and part 1 the opacity and size.
vec4 ramp(int entry, int part) {
  return texelFetch(ramps, ivec2(part, entry), 0);
}
