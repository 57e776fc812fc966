// The state that contacts carry from tick to tick, between the solver's arrays and the groups'.
import { SECTORS, TILE } from '../constants';
import { at, read, write, zero } from '../math/lanes';
import { groupOf, solver } from '../solver-arrays';
import { contacts, pairs } from './contacts';
import { fileShearTile } from './shear';

const SHEAR_BYTES: usize = <usize>SECTORS * sizeof<Real>();

export function recallTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i++) {
    const group = groupOf(i);
    const slot = read<i32>(solver.slots, i);
    write<Real>(contacts.compression, i, read<Real>(group.compression, slot));
    if (!contacts.hasFriction) continue;
    const from = at<Real>(group.shear, slot * SECTORS);
    const to = at<Real>(contacts.shear, i * SECTORS);
    const kept = i32x4.splat(-(<i32>read<u8>(group.gripping, slot)));
    for (let part: usize = 0; part < SHEAR_BYTES; part += 16) {
      v128.store(to + part, v128.and(v128.load(from + part), kept));
    }
  }
}

export function rememberTile(tile: i32): void {
  if (contacts.hasFriction) fileShearTile(tile);
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i++) {
    const group = groupOf(i);
    const slot = read<i32>(solver.slots, i);
    write<Real>(group.compression, slot, read<Real>(contacts.compression, i));
    let all = zero();
    if (contacts.hasFriction) {
      const from = at<Real>(contacts.shear, i * SECTORS);
      const to = at<Real>(group.shear, slot * SECTORS);
      for (let part: usize = 0; part < SHEAR_BYTES; part += 16) {
        all = v128.or(all, v128.load(from + part));
        v128.store(to + part, v128.load(from + part));
      }
    }
    write<u8>(group.gripping, slot, <u8>v128.any_true(all));
  }
}
