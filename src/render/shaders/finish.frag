// Turns a layer into premultiplied colour.

out vec4 pixel;

void main() {
  vec4 sum = min(texelFetch(layer, ivec2(gl_FragCoord), 0), 6e4);
  if (int(ColorBy) == Driver.Density && light) {
    vec3 color = ramp(int(sqrt(sum.a) / (sqrt(sum.a) + 1.) * float(STEPS - 1) + .5), 0).rgb;
    sum.rgb = color * color * sum.a;
  }
  if (light) {
    vec3 root = sqrt(sum.rgb + max(0., sum.r + sum.g + sum.b - 1.5) * .02);
    root = min(root, 1. - .0625 / max(root - .5, .25));
    pixel = vec4(root, max(max(root.r, root.g), root.b));
  } else if (int(Finish) == Finish.Cover) {
    pixel = sum / max(1., sum.a);
  } else {
    pixel = vec4(mix(sum.rgb / max(.01, sum.a), vec3(1), sat(1.8 - sum.a) * .5), 1);
    pixel *= sat((sum.a - .72) * 4.5) * ramp(0, 0).a * ramp(0, 1).x;
  }
}
