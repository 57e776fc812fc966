// Random numbers are hashes of a counter, so any of them can be drawn alone, in any lane.
import { world } from '../memory/world';
import { fromInts, splat, times } from './lanes';

/** SplitMix64: the `count`-th value of the stream with this key. */
export function mix(key: u64, count: u64): u64 {
  let z = key + count * word(0x9e3779b9, 0x7f4a7c15);
  z = (z ^ (z >> 30)) * word(0xbf58476d, 0x1ce4e5b9);
  z = (z ^ (z >> 27)) * word(0x94d049bb, 0x133111eb);
  return z ^ (z >> 31);
}

function word(high: u32, low: u32): u64 {
  return ((<u64>high) << 32) | low;
}

/** The key of one of the seed's independent streams. */
export function streamKey(stream: u64): u64 {
  return mix(mix(reinterpret<u64>(world.seed), 1), stream);
}

/** The next number in [0, 1) from the world's own stream. */
export function random(): f64 {
  const bits = mix(streamKey(word(1, 0)), <u64>world.draws);
  world.draws += 1;
  return <f64>(bits >> 11) / 9007199254740992.0;
}

/** A 32-bit integer hash of each of four lanes, with Chris Wellons's lowbias32 multipliers. */
export function scramble(ints: v128): v128 {
  let x = i32x4.mul(v128.xor(ints, i32x4.shr_u(ints, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(<i32>0x846ca68b));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** A number in [0, 1) for each lane of `ints`. Each salt gives an independent one. */
export function uniform(ints: v128, salt: i32): v128 {
  const bits = scramble(v128.xor(ints, i32x4.splat(salt)));
  return times(fromInts(i32x4.shr_u(bits, 8)), splat(1.0 / 16777216));
}
