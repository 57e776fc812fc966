// What the scalar narrow phase knows of the particle in hand, besides its sweep.
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { Frame } from './frame';
import { Piece } from './pieces';

/** A hit that has been answered, in the world. */
@unmanaged
export class Manifold {
  nx: f64;
  ny: f64;
  /** The speed of approach, or 0 if the particle was only pressed there. */
  approach: f64;
  /** The speed at which it left, or 0 if it did not bounce. */
  rebound: f64;
  /** The velocity of the collider there. */
  wallVx: f64;
  wallVy: f64;
  friction: f64;
  /** The rebound that is too slow to count, and the acceleration into the surface. */
  restSpeed: f64;
  press: f64;
  /** Null until the particle's first hit. */
  frame: Frame | null;
  bounced: bool;
}

/** The last hit that was no bounce: the surface that the particle is now sliding along. */
@unmanaged
export class Support {
  nx: f64;
  ny: f64;
  /** Where it is along its normal as the sweep ends, and its velocity along it. */
  offset: f64;
  speed: f64;
  /** The velocity that the particle came to it with. */
  arrivalVx: f64;
  arrivalVy: f64;
  /** Null if there is none. */
  piece: Piece | null;
  frame: Frame;
}

@unmanaged
export class Particle {
  /** The length of its step, and how long before the end of that it truly has its velocity. In seconds. */
  step: f64;
  lag: f64;
  ax: f64;
  ay: f64;
  restitution: f64;
  friction: f64;
  /** As in the solver. `rolling` is 0 for a particle that does not roll. */
  spin: f64;
  rolling: f64;
  rollingResistance: f64;
  /** Its centre at its last hit, where that collider had it as the tick began. */
  touchX: f64;
  touchY: f64;
  touched: bool;
  killed: bool;
  /** Whether a hit has found it deep in a collider, and not by a crush. */
  buried: bool;
  /** Whether a collider that crushed it has let it out as far as it will in this step. */
  released: bool;

  /** Its last hit. */
  get contact(): Manifold {
    return partOf<Manifold, Particle>(this, CONTACT);
  }

  /** The one before it. */
  get previous(): Manifold {
    return partOf<Manifold, Particle>(this, PREVIOUS);
  }

  get support(): Support {
    return partOf<Support, Particle>(this, SUPPORT);
  }
}

const CONTACT: usize = (offsetof<Particle>() + 7) & ~7;
const PREVIOUS: usize = CONTACT + ((offsetof<Manifold>() + 7) & ~7);
const SUPPORT: usize = PREVIOUS + ((offsetof<Manifold>() + 7) & ~7);
const particles = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutParticles(): void {
  reservePerThread(particles, SUPPORT + offsetof<Support>());
}

export function openParticle(): Particle {
  return ofThisThread<Particle>(particles);
}
