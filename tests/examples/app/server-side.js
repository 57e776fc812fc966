// Imports the modules named on the command line, and prints each global of a page that they read.
const touched = [];
const PAGE = ['window', 'self', 'document', 'navigator', 'location', 'matchMedia', 'Worker'];
const DRAWING = [
  'requestAnimationFrame',
  'devicePixelRatio',
  'HTMLCanvasElement',
  'OffscreenCanvas',
];
for (const name of [...PAGE, ...DRAWING]) {
  Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
}
for (const name of ['compile', 'instantiate']) WebAssembly[name] = () => touched.push(name);

for (const specifier of process.argv.slice(2)) await import(specifier);
console.log(JSON.stringify(touched));
