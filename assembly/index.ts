import { PHYSICS_REVISION } from './constants';

export const realBytes: i32 = <i32>sizeof<Real>();
export const revision: i32 = PHYSICS_REVISION;

export { bodies, countBodies } from './bodies/body';
export { cells } from './collide/cells';
export { colliders } from './collide/collider';
export { emitters } from './emit/emitter';
export { burst, bursting } from './emit/release';
export { events, journal } from './events';
export { forces } from './forces/force';
export { appendLink, cutLink, findLink } from './links/link';
export { settle } from './links/ties';
export { random } from './math/random';
export { layOut, rebuild, user } from './memory/lay-out';
export { shapeData } from './memory/pool';
export { world } from './memory/world';
export { spawn, spawning } from './particles/births';
export { clear, kill } from './particles/deaths';
export { groups } from './particles/group';
export { idAt, slotOf } from './particles/ring';
export { countEqual, holds, pack } from './state/columns';
export { absorb, hashing } from './state/hash';
export { step } from './step';
