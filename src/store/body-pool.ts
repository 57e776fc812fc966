import type { BodyState } from '../definitions/body.ts';
import type { Members } from './members.ts';
import { type Origin, Pool } from './pool.ts';

/** The world's bodies, with the particles that make them up. */
export class BodyPool<H extends Origin = Origin> extends Pool<BodyState, H> {
  /** By the index of a group that can hold bodies. */
  readonly members: Members[] = [];
}
