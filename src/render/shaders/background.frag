// One colour, which is blended under the picture.

uniform vec4 background;
out vec4 pixel;

void main() { pixel = background; }
