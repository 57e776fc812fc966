import { createWorld } from 'fourbeat';

export const run = async (scene) => (await createWorld(scene)).step();
