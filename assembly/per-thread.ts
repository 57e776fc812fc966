// Scratch records of which each thread has its own. None is state.
import { threadIndex } from './chunks';
import { reserve } from './memory/reserve';
import { world } from './memory/world';

@unmanaged
export class PerThread {
  base: usize;
  stride: usize;
}

/** Each thread's copy starts on its own cache line. */
export function reservePerThread(copies: PerThread, bytes: usize): void {
  copies.stride = (bytes + 63) & ~63;
  copies.base = reserve(world.threads, copies.stride);
}

export function ofThisThread<T>(copies: PerThread): T {
  return changetype<T>(copies.base + <usize>threadIndex() * copies.stride);
}

/** The record that lies this many bytes past the start of another. */
export function partOf<T, Whole>(whole: Whole, bytes: usize): T {
  return changetype<T>(changetype<usize>(whole) + bytes);
}
