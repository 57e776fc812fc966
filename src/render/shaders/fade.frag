// Carries a trail into the next frame, dimmed and moved by the whole pixels of a pan.

out vec4 pixel;

void main() {
  vec2 from = gl_FragCoord.xy - vec2(ScrollX, -ScrollY);
  pixel = from == clamp(from, vec2(0), screen) ? texelFetch(layer, ivec2(from), 0) * Keep : vec4(0);
  pixel *= step(1e-6, pixel);
}
