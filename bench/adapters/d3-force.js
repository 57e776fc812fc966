// d3-force with its default many-body and link forces. Option: theta=N, the opening angle of its tree.
import { forceLink, forceManyBody, forceSimulation } from 'd3-force';
import { gatherState } from '../state.js';
import { gravityErrorPct } from '../swarm-scenes.js';

export const OPTIONS = ['theta'];
const CHARGE = -30;

export async function graph(scene, { theta = 0.9 } = {}) {
  const nodes = Array.from(scene.x, (x, i) => ({ x, y: scene.y[i] }));
  const links = scene.links.map(([source, target]) => ({ source, target }));
  const repel = forceManyBody().strength(CHARGE).theta(theta);
  const simulation = forceSimulation(nodes)
    .force('charge', repel)
    .force('link', forceLink(links).distance(scene.length))
    .stop();
  const read = () =>
    gatherState(scene.n, (i) => [nodes[i].x, nodes[i].y, nodes[i].vx, nodes[i].vy]);

  function describe() {
    for (const node of nodes) node.vx = node.vy = 0;
    repel(1);
    const { x, y, vx, vy } = read();
    // Its repulsion falls as 1 / r, and stops growing within a distance of 1.
    const falloff = (square) => 1 / Math.max(square, Math.sqrt(square));
    return { errorPct: gravityErrorPct({ ...scene, strength: CHARGE, x, y }, vx, vy, falloff) };
  }
  return { step: () => simulation.tick(), read, describe, dispose() {} };
}
