// The scenes that can be asked for by name, with the size and the engines that run by default.
// A scene's own `name` picks the adapters' function and the metrics, so variants can share them.
import * as bodies from './body-scenes.js';
import * as scenes from './scenes.js';
import * as swarms from './swarm-scenes.js';

export const CATALOG = {
  sparks: {
    make: scenes.sparks,
    size: 100_000,
    specs: ['fourbeat', 'fourbeat:f64', 'copy', 'plain-js', 'quarks'],
  },
  terrain: { make: scenes.terrain, size: 1_000_000, specs: ['fourbeat@sparks', 'fourbeat'] },
  effect: { make: scenes.effect, size: 100_000, specs: ['fourbeat', 'quarks'] },
  pile: {
    make: scenes.pile,
    size: 10_000,
    specs: ['fourbeat', 'box2d3:tuned', 'rapier', 'liquidfun'],
  },
  wide: { make: scenes.wide, size: 100_000, specs: ['fourbeat@10000', 'fourbeat'] },
  rough: { make: scenes.rough, size: 10_000, specs: ['fourbeat', 'box2d3:tuned'] },
  sand: { make: scenes.sand, size: 10_000, specs: ['fourbeat', 'fourbeat@pile', 'box2d3:tuned'] },
  dam: { make: scenes.dam, size: 10_000, specs: ['fourbeat', 'liquidfun:iterations=8'] },
  flotsam: { make: scenes.flotsam, size: 10_000, specs: ['fourbeat', 'liquidfun:iterations=8'] },
  lake: { make: scenes.lake, size: 100_000, specs: ['fourbeat@10000', 'fourbeat'] },
  bodies: { make: bodies.heap, size: 1000, specs: ['fourbeat', 'box2d3'] },
  pyramid: { make: bodies.pyramid, size: 100, specs: ['fourbeat', 'box2d3'] },
  tumbler: { make: bodies.tumbler, size: 45, specs: ['fourbeat', 'box2d3'] },
  rubble: { make: bodies.rubble, size: 20_000, specs: ['fourbeat', 'box2d3:tuned'] },
  cloth: { make: scenes.cloth, size: 100, specs: ['fourbeat', 'box2d3', 'rapier'] },
  flow: { make: swarms.flow, size: 1_000_000, specs: ['fourbeat', 'plain-swarms'] },
  picture: { make: swarms.picture, size: 1_000_000, specs: ['fourbeat', 'plain-swarms'] },
  field: { make: swarms.field, size: 1_000_000, specs: ['fourbeat', 'plain-swarms'] },
  life: { make: swarms.life, size: 20_000, specs: ['fourbeat', 'plain-swarms'] },
  flock: { make: swarms.flock, size: 50_000, specs: ['fourbeat', 'plain-swarms'] },
  galaxies: { make: swarms.galaxies, size: 50_000, specs: ['fourbeat', 'plain-swarms'] },
  graph: { make: swarms.graph, size: 10_000, specs: ['fourbeat:accuracy=0.012', 'd3-force'] },
};
