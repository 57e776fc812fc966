// Turns a layer into premultiplied colour.

out vec4 pixel;

void main() {
  vec4 sum = min(texelFetch(layer, ivec2(gl_FragCoord), 0), 1e30);
  if (int(ColorBy) == Driver.Density && light) {
    vec3 color = ramp(int(sqrt(sum.a) / (sqrt(sum.a) + 1.) * float(STEPS - 1) + .5), 0).rgb;
    sum.rgb = color * color * sum.a;
  }
  if (light) {
    vec3 own = sum.rgb / max(1., sum.a);
    float total = sum.r + sum.g + sum.b;
    vec3 root = sqrt(sum.rgb + max(0., total - max(1.5, own.r + own.g + own.b)) * .02);
    vec3 knee = clamp(sqrt(own), .75, 1.), room = 1. - knee;
    pixel = vec4(min(root, 1. - room * room / (max(root - knee, 1e-6) + room)), sqrt(min(1., sum.a)));
  } else if (int(Finish) == Finish.Cover) {
    pixel = sum / max(1., sum.a);
  } else {
    pixel = vec4(mix(sum.rgb / max(.01, sum.a), vec3(1), sat(1.8 - sum.a) * .5), 1);
    pixel *= sat((sum.a - .72) * 4.5) * ramp(0, 0).a * ramp(0, 1).x;
  }
}
