import type { ColliderLook, Look } from './options.ts';
import { type GroupSource, slotsOf } from './source.ts';

export const BACKGROUND = '#06070d';
export const COLLIDERS: Required<ColliderLook> = { color: '#66759b', fill: '#141927', width: 2.5 };
export const LINKS = { line: '#c3cce6', sheet: '#e5395b', width: 1.5 };

const EMBER = { density: ['#7a1cff', '#ff2a4d', '#ff5a1f', '#ff9226', '#ffc45c', '#fff0c0'] };
const SAND = { random: ['#f2c879', '#e6ad5b', '#d4924a', '#f7dca0'] };
const WATER = '#2b8cf2';

/** Past this many points each is finer and fainter, so that a crowd keeps its form. */
export const CROWD = 10_000;

/** A look with its gaps filled from what the group is. */
export function withDefaults(group: GroupSource, look: Look): Look {
  const fluid = group.contact === 'fluid';
  const shape = look.shape ?? (fluid ? 'surface' : 'disc');
  const linked = group.links?.a.length;
  const point = !(look.radius ?? (group.baseRadius || group.radius));
  const blend = look.blend ?? (point && shape === 'disc' && !linked ? 'add' : 'normal');
  const ownColor = group.color || typeof shape === 'object';
  const plain = fluid ? WATER : linked ? LINKS.line : blend === 'add' ? EMBER : SAND;
  const color = look.color ?? (ownColor ? '#fff' : plain);
  const byDensity = 'density' in Object(color);
  return {
    color,
    // Left out, that of points coloured by density follows their number from frame to frame.
    opacity: shape === 'surface' ? 0.9 : point && byDensity ? undefined : 1,
    pointSize: point ? Math.min(5, Math.max(1, 1.45 * (CROWD / slotsOf(group)) ** 0.2)) : 1,
    order: shape === 'surface' ? 1 : 0,
    ...look,
    shape,
    blend,
  };
}
