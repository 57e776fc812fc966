// Straight to the descriptor: a worker's console goes through the main thread, and may be lost.
require('node:fs').writeSync(1, 'preloaded\n');
