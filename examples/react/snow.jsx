import { useEffect, useRef } from 'react';
import { useWorld } from './use-world.js';

const scene = {
  gravity: [0, -1.5],
  groups: { flakes: { capacity: 6000, attributes: ['radius'] } },
  forces: {
    wind: { kind: 'wind', velocity: [0, 0] },
    gusts: { kind: 'turbulence', strength: 1, scale: 3, frequency: 0.2 },
  },
  emitters: {
    sky: {
      group: 'flakes',
      position: [0, 5],
      region: { shape: 'box', size: [60, 1] },
      rate: 700,
      radius: [0.015, 0.05],
      lifetime: 8,
      prewarm: 8,
    },
  },
};
const look = { view: { height: 8 }, groups: { flakes: { color: '#dff1ff', softness: 0.4 } } };

export function Snow({ wind }) {
  const canvas = useRef(null);
  const world = useWorld(canvas, scene, look);
  // A prop becomes a live edit, and the world runs on.
  useEffect(() => {
    if (world && !world.disposed) world.forces.wind.set({ velocity: [wind, 0] });
  }, [world, wind]);
  return <canvas ref={canvas} />;
}
