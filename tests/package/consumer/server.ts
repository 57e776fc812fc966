// Must also compile with Node's types alone, and none of a page's.
export * from 'fourbeat';
export * from 'fourbeat/lockstep';
export * from 'fourbeat/replay';
export * from 'fourbeat/scene';
