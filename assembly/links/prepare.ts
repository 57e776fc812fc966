// Brings the constraints up to date for a tick, and does no more than what has changed calls for.

import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import { at, LANES, read, zero } from '../math/lanes';
import { world } from '../memory/world';
import { Fate } from '../particles/fate';
import { Contact, groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import {
  chunksFor,
  constraints,
  detailsOf,
  LinkDetails,
  LinkVector,
  Spread,
  VECTORS_PER_CHUNK,
  vectorAt,
} from './constraints';
import { carryOver } from './creep';
import { buildGraph } from './graph';
import { heldLengthOf, Link, linkAt } from './link';
import { beginProjection, limitMisfit } from './misfit';
import { linkTables } from './table';

/**
 * With C the error as the substep starts and ΔC its change, a link of compliance α and damping β has
 * the force (C + (θ + γ)·ΔC) / α, where γ = α·β / h. Solved for its own effect on ΔC, as in XPBD,
 * that gives an end of inverse mass w the velocity w·(C + (θ + γ)·ΔC) / ((θ + γ)·Σw + α/h²) / h.
 *
 * XPBD has θ = 1, which is backward Euler and damps every spring. θ = 0 keeps energy, but is stable
 * only for a spring that the substep resolves. So θ = n·s / (1 + n·s), where s = (ω·h)² and n links
 * share a particle: their explicit parts together never reach the limit.
 */
function prepareLane(links: LinkVector, lane: i32, link: Link, isSpare: bool): void {
  const h = solver.h;
  const part: f64 = link.c < 0 ? 1 : 0.5;
  const wa = <f64>read<Real>(solver.inverseMass, link.i);
  const wb = part * read<Real>(solver.inverseMass, link.j);
  const wc = (1 - part) * read<Real>(solver.inverseMass, link.k);
  const w = wa + part * (wb + wc);
  const softness = link.compliance / (h * h);
  const theta = softness > 0 ? (link.degree * w) / (link.degree * w + softness) : 1;
  const gamma = (link.compliance * link.damping) / h;
  const give = (theta + gamma) * w + softness;
  const fates = read<u8>(solver.alive, link.i) | read<u8>(solver.alive, link.j);
  const acts = w > 0 && (fates | read<u8>(solver.alive, link.k)) <= <u8>Fate.live;
  const scale = acts ? 1 / give : 0;
  const hot = at<Real>(changetype<usize>(links), lane);
  if (!isSpare) {
    limitMisfit(link);
    carryOver(link, theta * w);
  }
  store<Real>(hot, <Real>heldLengthOf(link), offsetof<LinkVector>('length'));
  store<Real>(hot, <Real>((wa * scale) / h), offsetof<LinkVector>('gainA'));
  store<Real>(hot, <Real>((-wb * scale) / h), offsetof<LinkVector>('gainB'));
  const cold = at<Real>(changetype<usize>(detailsOf(links)), lane);
  const tearLength = link.tear > 0 ? link.tear * link.length : Infinity;
  const isMeasured = link.c < 0 && link.length > 0 && !isSpare;
  const strainScale = isMeasured ? (theta * w * scale) / link.length : 0;
  store<Real>(cold, <Real>((-wc * scale) / h), offsetof<LinkDetails>('gainC'));
  store<Real>(cold, <Real>(w * scale), offsetof<LinkDetails>('correction'));
  store<Real>(cold, <Real>theta, offsetof<LinkDetails>('theta'));
  store<Real>(cold, <Real>gamma, offsetof<LinkDetails>('gamma'));
  store<Real>(cold, <Real>tearLength, offsetof<LinkDetails>('tearLength'));
  store<Real>(cold, link.slack ? 0 : -Infinity, offsetof<LinkDetails>('leastError'));
  store<Real>(cold, <Real>strainScale, offsetof<LinkDetails>('strainScale'));
  const overweight = wa > 0 && wb > 0 ? abs(wa - wb) / min(wa, wb) : -1;
  store<Real>(cold, <Real>overweight, offsetof<LinkDetails>('overweight'));
}

function prepareVector(links: LinkVector): void {
  const details = changetype<usize>(detailsOf(links));
  const head = load<Link>(details, offsetof<LinkDetails>('link'));
  let parallel = head.c < 0;
  let paired = parallel;
  let previous: Link | null = null;
  links.rigid = parallel;
  for (let lane = 0; lane < LANES; lane++) {
    const ints = at<i32>(details, lane);
    const link = load<Link>(ints, offsetof<LinkDetails>('link'));
    store<i32>(ints, link.i, offsetof<LinkDetails>('i'));
    store<i32>(ints, link.j, offsetof<LinkDetails>('j'));
    store<i32>(ints, link.k, offsetof<LinkDetails>('k'));
    store<i32>(ints, link.figure, offsetof<LinkDetails>('figure'));
    if (link.i !== head.i + lane || link.j !== head.j + lane) parallel = false;
    if (link.i !== head.i + 2 * lane || link.j !== link.i + 1) paired = false;
    if (link.slack || link.tear > 0 || link.compliance > 0) links.rigid = false;
    prepareLane(links, lane, link, link === previous);
    previous = link;
  }
  links.a = at<Real>(0, head.i);
  links.b = at<Real>(0, head.j);
  links.bent = head.c >= 0;
  changetype<LinkDetails>(details).torn = zero();
  changetype<LinkDetails>(details).mostStretch = changetype<LinkDetails>(details).misfit = zero();
  links.spread = <u16>(parallel ? Spread.parallel : paired ? Spread.paired : Spread.scattered);
}

function prepareChunk(chunk: i32): void {
  const end = min((chunk + 1) * VECTORS_PER_CHUNK, constraints.vectorCount);
  for (let v = end - 1; v >= chunk * VECTORS_PER_CHUNK; v--) {
    const links = vectorAt(v);
    const next = vectorAt(v + 1);
    prepareVector(links);
    const runsOn = v + 1 < end && next.spread === links.spread && next.rigid === links.rigid;
    links.run = runsOn ? next.run + 1 : 1;
  }
}

/** Finds each link's particles in the solver. Returns whether any link has woken or fallen asleep. */
function locateEnds(): bool {
  let changed = false;
  constraints.reachesContacts = false;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let row = 0; row < group.linkCount; row++) {
      const link = linkAt(group, row);
      const other = groupAt(link.group);
      link.i = read<i32>(group.solverIndex, link.a);
      link.j = read<i32>(other.solverIndex, link.b);
      link.k = link.c < 0 ? link.j : read<i32>(group.solverIndex, link.c);
      const awake = (link.i | link.j | link.k) >= 0;
      if (awake !== link.awake) changed = true;
      link.awake = awake;
      if (group.contact !== Contact.none || other.contact !== Contact.none)
        constraints.reachesContacts = true;
    }
  }
  return changed;
}

/** Brings a copy of the part of an array that is without contact up to date. Returns whether it was not. */
function updateCopy(offset: usize, array: usize, width: usize): bool {
  const count = <usize>(solver.count - solver.contactCount);
  let copy = constraints.copies + offset * (count + 16);
  let differences = zero();
  array += <usize>solver.contactCount * width;
  for (const end = array + count * width; array < end; array += 16, copy += 16) {
    differences = v128.or(differences, v128.xor(v128.load(array), v128.load(copy)));
    v128.store(copy, v128.load(array));
  }
  return v128.any_true(differences);
}

/** Whether the particles without contact differ from the last tick's, in order, fate or mass. */
function particlesChanged(): bool {
  let changed = constraints.count !== solver.count;
  if (constraints.contactCount !== solver.contactCount) changed = true;
  if (updateCopy(0, solver.slots, 4)) changed = true;
  if (updateCopy(4, solver.groupIndices, 1)) changed = true;
  if (updateCopy(5, solver.alive, 1)) changed = true;
  if (updateCopy(6, solver.inverseMass, sizeof<Real>())) changed = true;
  constraints.count = solver.count;
  constraints.contactCount = solver.contactCount;
  return changed;
}

/** Call once a tick, when the solver's arrays are filled and the pins are in place. */
export function prepareLinks(): void {
  if (!constraints.vectors) return;
  const moved = particlesChanged() || constraints.reachesContacts || linkTables.changed;
  if (moved && (locateEnds() || linkTables.changed)) buildGraph();
  linkTables.changed = false;
  if (moved || constraints.h !== solver.h)
    forEachChunk(chunksFor(constraints.vectorCount), prepareChunk);
  constraints.h = solver.h;
  constraints.firstTile = constraints.reachesContacts ? 0 : solver.contactCount / TILE;
  constraints.startX = solver.contactCount ? solver.x : solver.fromX;
  constraints.startY = solver.contactCount ? solver.y : solver.fromY;
  beginProjection();
}
