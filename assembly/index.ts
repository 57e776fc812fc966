export const realBytes: i32 = <i32>sizeof<Real>();

export { bodies, countBodies } from './bodies/body';
export {
  addToCenter,
  addToInertia,
  beginMassData,
  endMassData,
  massData,
  placeBody,
  placeParticle,
  push,
  pushBody,
} from './bodies/edits';
export { colliders } from './collide/collider';
export { cells } from './collide/grid';
export { emitters } from './emit/emitter';
export { burst, bursting } from './emit/release';
export { completions, events, journal } from './events';
export { forces } from './forces/force';
export { layOut, rebuild, user } from './lay-out';
export { spawn, spawning } from './life/births';
export { clear, kill } from './life/deaths';
export { filterLinkedPair, joinCluster, joinLinkCluster, linksOverlap } from './links/clusters';
export { appendLink, cutLink, findLink, reserveLinks } from './links/table';
export { settle, settleBodies } from './links/ties';
export { countLinks } from './links/views';
export { random } from './math/random';
export { shapeData } from './memory/pool';
export { world } from './memory/world';
export { groups } from './particles/group';
export { idAt, slotOf } from './particles/ring';
export { castRay, markOverlaps } from './queries/colliders';
export { applyImpulse } from './queries/impulses';
export { lightestMass } from './queries/mass';
export { castRayAtParticles } from './queries/particle-ray';
export { nextOverlap } from './queries/particles';
export { query } from './queries/query';
export { noteCollider } from './sleep/colliders';
export { edits } from './sleep/edits';
export { countEqual, holds, pack } from './state/columns';
export { absorb, hashing } from './state/hash';
export { step } from './step';
export { substeps } from './substeps';
export { triggers } from './triggers';
