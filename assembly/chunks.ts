// Every parallel stage runs through `forEachChunk`. Chunks of one stage write disjoint data, their
// bounds never depend on the thread count, and `work` takes all else that it needs from memory.

/** Which of the world's threads this is: the index of its scratch space. */
export function threadIndex(): i32 {
  return 0;
}

export function forEachChunk(count: i32, work: (chunk: i32) => void): void {
  forEachChunkInOrder(count, work);
}

/** For a stage whose chunks append to a shared list, such as the events. */
export function forEachChunkInOrder(count: i32, work: (chunk: i32) => void): void {
  for (let chunk = 0; chunk < count; chunk++) work(chunk);
}
