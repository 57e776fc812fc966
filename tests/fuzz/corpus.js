// Small scenes that between them use every kind of definition. Add to them with each new kind.
import { scene as cannons } from '../replay/game.js';

const floor = { shape: 'plane', point: [0, 0], normal: [0, 1], restitution: 0.3, friction: 0.2 };

const orbits = {
  dt: 0.02,
  seed: 3,
  precision: 'f64',
  limits: { forces: 3, colliders: 2, emitters: 2, events: 8, points: 16 },
  groups: {
    bobs: { capacity: 6, integrator: 'verlet', whenFull: 'drop', attributes: ['mass', 'radius'] },
    moons: { capacity: 5, integrator: 'explicit', mass: 2, contactEvents: true },
  },
  forces: {
    tether: { kind: 'spring', group: 'bobs', anchor: [0, 1], stiffness: 40 },
    sun: { kind: 'attractor', position: [0, 0], strength: 1, softening: 0.1 },
  },
  colliders: { floor },
  emitters: {
    bobs: { group: 'bobs', position: [1, 1], rate: 30, speed: [0, 2], duration: 1 },
    moons: { group: 'moons', position: [0, 0.1], rate: 50, speed: 3, lifetime: [0.1, 0.3] },
  },
};

export const SCENES = [cannons, orbits];
