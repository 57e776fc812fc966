// The same arithmetic as assembly/raster, which explains it. Browser tests hold the two together.
// Comments stay outside the strings, where a minifier can drop them.

import {
  Brush,
  Column,
  Driver,
  Finish,
  Form,
  LONGEST_HAIRLINE,
  STEPS,
  THINNEST,
} from '../generated/raster-layout.ts';

const defines = (prefix: string, values: object, wrap = (value: number) => `${value}`) =>
  Object.entries(values)
    .map(([name, value]) => `#define ${prefix}${name} ${wrap(value)}\n`)
    .join('');

/** Brush entries go by their own names. The others are written as `Form_Disc` or `Column_x`. */
export const prelude = () => `#version 300 es
precision highp float;
precision highp int;
${defines('', Brush, (at) => `brush[${at}]`)}${defines('At_', Brush)}${defines('Column_', Column)}
${defines('Driver_', Driver)}${defines('Finish_', Finish)}${defines('Form_', Form)}
#define sat(v) clamp(v, 0., 1.)
#define has(column) ((int(Columns) >> column & 1) > 0)
#define light (int(Finish) == Finish_Light)
uniform float brush[${Brush.Length}];
uniform highp sampler2D ramps;
uniform vec2 screen;
uniform int first;
uniform bool points;
vec4 ramp(int step, int part) { return texelFetch(ramps, ivec2(part, step), 0); }
`;

// `head` is the centre and the radius, or a point's ink. `axes` is a disc's tail and kept share, a
// quad's direction, half width and frame, or a triangle's two edges.
const varyings = (way: string) => `flat ${way} vec4 ink, head, axes;`;

const input = (name: string, column: number) =>
  `layout(location=${column}) in ${['color', 'tag', 'seed', 'deathTick'].includes(name) ? 'uint' : 'float'} ${name};`;

/** Draws a particle as a point of two by two pixels, or else as an instanced strip of four corners. */
export const particleVertex = () => `
${Object.entries(Column)
  .map(([name, column]) => input(name, column))
  .join('')}
${varyings('out')}
float life;
uint noise;
int stepOf(int at) {
  int driver = int(brush[at]);
  if (driver == Driver_Random) return int(noise >> (at - At_ColorBy) * 3 & 255u);
  float along = driver == Driver_Life ? life : (length(vec2(vx, vy)) - brush[at + 1]) * brush[at + 2];
  return driver == Driver_None || driver == Driver_Density ? 0 : int(sat(along) * ${STEPS - 1}. + .5);
}
void main() {
  gl_Position = vec4(2, 2, 2, 1);
  gl_PointSize = 2.;
  if (has(Column_alive) && alive == 0.) return;
  noise = has(Column_seed) && int(seed) >= 0 ? ~seed : uint(first + (points ? gl_VertexID : gl_InstanceID) + 1);
  noise *= 0x9e3779b1u;
  noise = (noise ^ noise >> 15) * 0x85ebca6bu;
  noise ^= noise >> 16;
  float age = 1e30;
  life = 0.;
  if (has(Column_lifeTicks) && lifeTicks < 1e30) {
    age = max(0., lifeTicks - float(deathTick - (uint(TickHigh) << 16 | uint(TickLow))) - 1. + Alpha);
    life = sat(age / lifeTicks);
  }
  vec2 scale = vec2(ScaleX, ScaleY), velocity = vec2(vx, vy), before = vec2(prevX, prevY);
  vec2 at = (before + (vec2(x, y) - before) * Alpha - vec2(CenterX, CenterY)) * scale + vec2(OriginX, OriginY);
  float r = max(LeastRadius, (has(Column_radius) ? radius : Radius) * ScaleX + Rim) * ramp(stepOf(At_SizeBy), 1).y;
  if (r <= 0.) return;
  vec4 tint = ramp(stepOf(At_ColorBy), 0);
  if (has(Column_color)) tint *= vec4(uvec4(color) >> uvec4(24, 16, 8, 0) & 255u) / 255.;
  ink = vec4(tint.rgb, 1);
  if (int(Finish) != Finish_Surface) ink *= tint.a * ramp(stepOf(At_OpacityBy), 1).x;
  if (light) ink *= ink;
  head = vec4(at, r, 0);
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2. - 1., along = vec2(1, 0), extent;
  int form = int(Form);
  if (form == Form_Disc) {
    vec2 tail = -velocity * min(Tail, age * Dt) * scale;
    float span = length(tail);
    axes = vec4(tail, age * Dt < Tail ? 0. : Keep, 0);
    if (r < PointRadius && span < ${LONGEST_HAIRLINE}.) head.w = 3.14159 * r * r * (1. - .7 * Softness);
    if (span > 1e-3) along = tail / span;
    at += tail / 2.;
    extent = vec2(span / 2., 0) + max(r, 1.) + .5;
  } else if (form == Form_Triangle) {
    axes = vec4(velocity * scale, vec2(angle, spin) * scale);
    vec2 low = min(min(axes.xy, axes.zw), 0.), high = max(max(axes.xy, axes.zw), 0.);
    at += (low + high) / 2.;
    extent = (high - low) / 2. + .75;
  } else {
    float turn = mod(angle - spin * (1. - Alpha) * Dt, 62.83185), aspect = 1.;
    along = normalize(FacesVelocity > 0. ? velocity + vec2(1e-15, 0) : vec2(cos(turn), sin(turn)));
    along.y *= sign(ScaleY);
    if (form == Form_Confetti) {
      float face = abs(sin(1.7 * turn + float(noise >> 24)));
      aspect = .1 + .5 * face;
      ink.rgb *= .7 + .3 * face;
    }
    int by = int(FrameBy);
    float frame = by == Driver_Life ? min(floor(life * Frames), Frames - 1.) : float((by == Driver_Tag ? tag : noise) % uint(Frames));
    axes = vec4(along, r * aspect, frame);
    extent = max(vec2(r, axes.z), .5) + .5;
  }
  if (!points) at += mat2(along, -along.y, along.x) * (corner * extent);
  gl_Position = vec4((at / screen * 2. - 1.) * vec2(1, -1), 0, 1);
}`;

export const particleFragment = () => `
${varyings('in')}
uniform highp sampler2DArray atlas;
out vec4 pixel;
float disc(vec2 p, float r) {
  float t = sat((r * r + r - dot(p, p)) / mix(2. * r, r * r + r, Softness));
  t = mix(t, t * t, Softness);
  return light ? mix(t, t * t, Softness) : t;
}
float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
void main() {
  vec2 p = vec2(gl_FragCoord.x, screen.y - gl_FragCoord.y) - head.xy, a = axes.xy;
  float r = head.z, coverage;
  int form = int(Form);
  pixel = ink;
  if (form == Form_Disc) {
    float span = length(a), u = dot(p, a) / max(span, 1e-3), t = sat(u / max(span, 1e-3));
    if (head.w > 0.) {
      vec2 tent = sat(1. - abs(p));
      float fresh = head.w * (1. - axes.z), spread = span > 1e-3 && axes.z > 0. ? fresh : 0.;
      coverage = tent.x * tent.y * (fresh - spread);
      if (span > 1e-3) coverage += (2. * r + spread / span) * sat(1. - abs(cross2(p, a)) / span) * sat(min(u + .5, span) - max(u - .5, 0.)) * (1. - Taper * t);
      if (Hides > 0.) coverage = sat(coverage);
    } else {
      float wide = max(r, ${THINNEST});
      coverage = sat(disc(p - a * t, wide) * (1. - Taper * t) - axes.z * disc(p - a, wide)) * r / wide;
      if (Rim > 0. && wide > 2. * Rim) coverage -= disc(p - a * t, wide - 2. * Rim);
    }
  } else if (form == Form_Triangle) {
    vec2 b = axes.zw;
    float area = cross2(a, b), s = cross2(a, p), t = cross2(p, b);
    vec3 depth = vec3(s / length(a), t / length(b), (area - s - t) / length(b - a)) * sign(area);
    coverage = abs(area) > 1e-3 ? sat(min(min(depth.x, depth.y), depth.z) + .75) : 0.;
  } else {
    vec2 local = vec2(dot(p, a), cross2(a, p)), size = vec2(r, axes.z);
    vec2 inside = sat(max(size, .5) + .5 - abs(local)) * sat(2. * size);
    coverage = inside.x * inside.y;
    if (form == Form_Sprite) {
      vec4 texel = textureLod(atlas, vec3(local / r / 2. + .5, axes.w), clamp(ceil(log2(FrameSize / 2.83 / r)), 0., log2(FrameSize) - 1.));
      pixel *= light ? texel * texel : texel;
    }
  }
  pixel *= coverage;
}`;

/** One triangle that covers the screen. */
export const layerVertex = () => `
void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1) * vec4(4, 4, 1, 1) - vec4(1, 1, 0, 0); }`;

export const finishFragment = () => `
uniform highp sampler2D layer;
out vec4 pixel;
void main() {
  vec4 sum = min(texelFetch(layer, ivec2(gl_FragCoord), 0), 6e4);
  if (int(ColorBy) == Driver_Density && light) {
    vec3 color = ramp(int(sqrt(sum.a) / (sqrt(sum.a) + 1.) * ${STEPS - 1}. + .5), 0).rgb;
    sum.rgb = color * color * sum.a;
  }
  if (light) {
    vec3 root = sqrt(sum.rgb + max(0., sum.r + sum.g + sum.b - 1.5) * .02);
    root = min(root, 1. - .0625 / max(root - .5, .25));
    pixel = vec4(root, max(max(root.r, root.g), root.b));
  } else if (int(Finish) == Finish_Cover) {
    pixel = sum / max(1., sum.a);
  } else {
    pixel = vec4(mix(sum.rgb / max(.01, sum.a), vec3(1), sat((.85 - sum.a) * 2.) * .55), 1);
    pixel *= sat((sum.a - .3) * 7.) * ramp(0, 0).a * ramp(0, 1).x;
  }
}`;

/** Carries a trail into the next frame, dimmed and moved by the whole pixels of a pan. */
export const fadeFragment = () => `
uniform highp sampler2D layer;
out vec4 pixel;
void main() {
  vec2 from = gl_FragCoord.xy - vec2(ScrollX, -ScrollY);
  pixel = from == clamp(from, vec2(0), screen) ? texelFetch(layer, ivec2(from), 0) * Keep : vec4(0);
  pixel *= step(1e-5, pixel);
}`;
