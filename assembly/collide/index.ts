// Particles against colliders, which is the last stage of a step. For each batch:
//
//   broad phase      finds the candidates: the few particles that may touch anything
//   narrow phase     sweeps each to its time of impact, responds, and sweeps on
//     in lanes       if one still, flat surface is all that it can reach
//     one by one     otherwise
//
// Colliders are cut into pieces, which are indexed in frames. Kinematic motion moves the frames
// before any of this. Each thread works in records of its own, and tolerances.ts holds every threshold.
import { Batch } from '../batch';
import { bitsOf, fromBits, LANES, liveLanes } from '../math/lanes';
import { groupAt } from '../particles/group';
import { advance } from './advance';
import { advanceOnPlanes, LEFT_LANES } from './advance-lanes';
import { CANDIDATE_BYTES, findCandidates, layOutBroadPhase } from './broad-phase';
import { layOutEdgeRuns } from './edge-run';
import { frames, layOutFrames } from './frames';
import { layOutImpulse } from './impulse';
import { AdvanceOne, addToPacket, flushPacket, layOutPackets, openPacket, Packet } from './packet';
import { layOutParticles, openParticle } from './particle';
import { reportsCollisions } from './report';
import { layOutSurfaceLanes } from './surface-lanes';
import { layOutSweeps } from './sweep';
import { mendTrail } from './trail';

export function layOutCollisions(): void {
  layOutFrames();
  layOutBroadPhase();
  layOutPackets();
  layOutSurfaceLanes();
  layOutEdgeRuns();
  layOutSweeps();
  layOutParticles();
  layOutImpulse();
}

/** Collides a batch, and returns its candidates. `advanceOne` takes each that the SIMD narrow phase cannot. */
export function collideBatch(batch: Batch, advanceOne: AdvanceOne): usize {
  const candidates = findCandidates(batch, false);
  // Along edges each step is long, so it pays to fill the lanes.
  const packet: Packet | null = frames.edged & batch.groups ? openPacket(batch) : null;
  for (let k: usize = 0; k < CANDIDATE_BYTES; k += 16) {
    const occupied = i8x16.gt_s(v128.load(candidates + k), i8x16.splat(0));
    for (let vectors = i8x16.bitmask(occupied); vectors; vectors &= vectors - 1) {
      const vector = <i32>k + ctz(vectors);
      const first = vector * LANES;
      let lanes = load<u8>(candidates + vector) & bitsOf(liveLanes(batch.alive, first));
      const simple = frames.scalarOnly & batch.groups ? 0 : lanes;
      lanes ^= simple;
      if (packet) {
        addToPacket(packet, first, simple);
        if (packet.count >= LANES) flushPacket(packet, batch, advanceOne);
      } else if (simple) lanes |= advanceOnPlanes(batch, first, fromBits(simple)) & LEFT_LANES;
      for (; lanes; lanes &= lanes - 1) advanceOne(batch, first + ctz(lanes));
    }
  }
  if (packet !== null && packet.count > 0) flushPacket(packet, batch, advanceOne);
  return candidates;
}

function advanceFree(batch: Batch, i: i32): void {
  const particle = openParticle();
  if (advance(particle, batch, i) && frames.edged & batch.groups)
    mendTrail(batch, i, particle.touchX, particle.touchY);
}

/** Collides a batch of one group's free particles. */
export function collide(batch: Batch): void {
  batch.reportsImpacts = reportsCollisions(groupAt(batch.group));
  collideBatch(batch, advanceFree);
}
