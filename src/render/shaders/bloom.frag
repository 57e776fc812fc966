// Bloom's stages: 0 gathers what is bright into cells, 1 and 2 blur them, and 3 stretches them back.
// Cells count from the top left, as the rasteriser's do.

uniform float bloom[Bloom.Length];
uniform int stage;
out vec4 pixel;

vec4 texel(ivec2 at) {
  return at == clamp(at, ivec2(0), textureSize(layer, 0) - 1) ? texelFetch(layer, at, 0) : vec4(0);
}

void main() {
  ivec2 at = ivec2(gl_FragCoord);
  int side = int(bloom[Bloom.Cell]), reach = int(bloom[Bloom.Reach]);
  float threshold = bloom[Bloom.Threshold], sigma = bloom[Bloom.Sigma], total = 0.;
  pixel = vec4(0);
  if (stage == 0) {
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        vec4 color = texel(ivec2(at.x * side + x, int(screen.y) - 1 - at.y * side - y));
        pixel += color * sat((max(max(color.r, color.g), color.b) - threshold) / max(1e-3, 1. - threshold));
      }
    }
    pixel *= bloom[Bloom.Strength] / float(side * side);
  } else if (stage < 3) {
    for (int k = -reach; k <= reach; k++) {
      float weight = exp(float(k * k) * -.5 / (sigma * sigma));
      pixel += texel(at + ivec2(2 - stage, stage - 1) * k) * weight;
      total += weight;
    }
    pixel /= total;
  } else {
    vec2 place = vec2(gl_FragCoord.x, screen.y - gl_FragCoord.y) / float(side) - .5;
    place = clamp(place, vec2(0), vec2(textureSize(layer, 0) - 1));
    vec2 past = fract(place);
    at = ivec2(place);
    pixel = mix(
      mix(texel(at), texel(at + ivec2(1, 0)), past.x),
      mix(texel(at + ivec2(0, 1)), texel(at + 1), past.x),
      past.y
    );
  }
}
