// One triangle that covers the screen.

void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1) * vec4(4, 4, 1, 1) - vec4(1, 1, 0, 0); }
