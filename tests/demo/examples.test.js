import { createWorld } from 'fourbeat';
import { parseScene } from 'fourbeat/scene';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../demo/playground/examples.ts';

test.each(Object.entries(EXAMPLES))(
  'the playground’s %s example makes particles',
  async (_, text) => {
    const world = await createWorld(parseScene(text));
    world.step();
    expect(Object.values(world.groups)[0].count).toBeGreaterThan(1000);
    world.dispose();
  },
);
