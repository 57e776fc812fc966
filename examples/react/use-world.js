import { createLoop, createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { useEffect, useState } from 'react';

/**
 * Runs a scene on a canvas while the component is mounted. Returns the world once it is ready.
 * Another `scene` or `look` object starts it again, so keep them outside the component.
 */
export function useWorld(canvas, scene, look) {
  const [result, setResult] = useState({});

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const element = canvas.current;
    let world;
    let renderer;
    let loop;

    async function start() {
      world = await createWorld(scene, { signal });
      renderer = await createRenderer(element, world, look);
      signal.throwIfAborted();
      loop = createLoop({ dt: world.dt, step: world.step, render: renderer.draw });
      loop.start();
      setResult({ world });
    }

    // The clean-up may come while `start` is pending, as it always does under StrictMode.
    const started = start().catch((error) => signal.aborted || setResult({ error }));
    return () => {
      controller.abort();
      loop?.stop();
      started.then(() => {
        renderer?.dispose();
        world?.dispose();
      });
    };
  }, [canvas, scene, look]);

  if (result.error) throw result.error;
  return result.world;
}
