// Lays a particle's ink on a layer, by how much of the pixel it covers.

flat in vec4 ink;
flat in vec4 head;
flat in vec4 axes;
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
  pixel = ink;
  if (int(Form) == Form.Disc) {
    float span = length(a), u = dot(p, a) / max(span, 1e-3), t = sat(u / max(span, 1e-3));
    if (head.w > 0.) {
      vec2 tent = sat(1. - abs(p));
      float fresh = head.w * (1. - axes.z), spread = span > 1e-3 && axes.z > 0. ? fresh : 0.;
      coverage = tent.x * tent.y * (fresh - spread);
      if (span > 1e-3) coverage += (2. * r + spread / span) * sat(1. - abs(cross2(p, a)) / span) * sat(min(u + .5, span) - max(u - .5, 0.)) * (1. - Taper * t);
      if (Hides > 0.) coverage = sat(coverage);
    } else {
      float wide = max(r, THINNEST);
      coverage = sat(disc(p - a * t, wide) * (1. - Taper * t) - axes.z * disc(p - a, wide)) * r / wide;
      if (Rim > 0. && wide > 2. * Rim) coverage -= disc(p - a * t, wide - 2. * Rim);
    }
  } else if (int(Form) == Form.Triangle) {
    vec2 b = axes.zw;
    float area = cross2(a, b), s = cross2(a, p), t = cross2(p, b);
    vec3 depth = vec3(s / length(a), t / length(b), (area - s - t) / length(b - a)) * sign(area);
    coverage = abs(area) > 1e-3 ? sat(min(min(depth.x, depth.y), depth.z) + .75) : 0.;
  } else {
    vec2 local = vec2(dot(p, a), cross2(a, p)), size = vec2(r, axes.z);
    vec2 inside = sat(max(size, .5) + .5 - abs(local)) * sat(2. * size);
    coverage = inside.x * inside.y;
    if (int(Form) == Form.Sprite) {
      vec4 texel = textureLod(atlas, vec3(local / r / 2. + .5, axes.w), clamp(ceil(log2(FrameSize / 2.83 / r)), 0., log2(FrameSize) - 1.));
      pixel *= light ? texel * texel : texel;
    }
  }
  pixel *= coverage;
}
