// Random damage, aimed at the edges where readers tend to go wrong.
import { createRandom } from '../random.js';

const POWERS = [8, 16, 24, 31, 32, 53].flatMap((bits) => [2 ** bits - 1, 2 ** bits, -(2 ** bits)]);
const FRACTIONS = [0.5, -0.5, 1e-9, 1e-30, 1e-45, 5e-324, 1e9, 1e20, 1e38, -1e38, 1e300, 1.7e308];
const NUMBERS = [0, -0, 1, -1, 2, 3, 7, 33, 1000, ...POWERS, ...FRACTIONS, Infinity, Number.NaN];
const ODDITIES = [
  null,
  true,
  '',
  '1',
  '__proto__',
  'constructor',
  '\n\ud800',
  [],
  {},
  [[]],
  [0, 0],
];

/** Every `[holder, key]` in some JSON. */
export function placesIn(value, places = []) {
  for (const key of typeof value === 'object' && value ? Object.keys(value) : []) {
    places.push([value, key]);
    placesIn(value[key], places);
  }
  return places;
}

export class Mutator {
  constructor(seed) {
    this.random = createRandom(seed);
  }

  below(count) {
    return Math.floor(this.random() * count);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Calls `change` once, and now and then more often. */
  repeat(change, chance = 0.35) {
    do change();
    while (this.random() < chance);
  }

  number(old) {
    const near = [old + 1, old - 1, -old, old * 2, old * 1000, old / 1000, this.below(64)];
    return this.pick(this.random() < 0.5 ? near : NUMBERS);
  }

  /** Changes one of a typed array's elements, or of a list's. */
  element(array) {
    if (array.length === 0) return;
    const at = this.below(array.length);
    array[at] = this.random() < 0.2 ? this.pick(array) : this.number(array[at]);
  }

  /** A copy with a bit flipped, a word replaced, or a stretch removed or repeated. */
  bytes(source) {
    const bytes = Uint8Array.from(source);
    const at = this.below(this.random() < 0.3 ? Math.min(48, bytes.length) : bytes.length);
    const span = 4 * this.below(8);
    switch (this.below(6)) {
      case 0:
        return bytes.slice(0, at);
      case 1:
        return Uint8Array.from(Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + span)]));
      case 2:
        return Uint8Array.from(Buffer.concat([bytes.subarray(0, at + span), bytes.subarray(at)]));
      case 3: {
        const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
        words[at >> 2] = this.number(words[at >> 2]);
        return bytes;
      }
      default:
        bytes[at] ^= 1 << this.below(8);
        return bytes;
    }
  }

  /** Changes some JSON in place. `donors` are places in other JSON, to graft from. */
  json(root, donors) {
    const places = placesIn(root);
    if (places.length === 0) return;
    const [holder, key] = this.pick(places);
    const [donor, donorKey] = this.pick(donors ?? places);
    const old = holder[key];
    const choice = this.below(typeof old === 'number' ? 14 : 5);
    if (choice === 0 && Array.isArray(holder)) holder.splice(Number(key), 1);
    else if (choice === 0) delete holder[key];
    else if (choice === 1) holder[key] = structuredClone(this.pick(ODDITIES));
    else if (choice === 2) holder[key] = structuredClone(donor[donorKey]);
    else if (choice === 3 && Array.isArray(holder)) holder.push(structuredClone(old));
    else if (choice < 5) {
      const kin = places.filter(([other]) => Object.keys(donor).some((name) => name in other));
      const [target] = this.pick(kin) ?? [holder];
      if (!Array.isArray(target)) target[donorKey] = structuredClone(donor[donorKey]);
    } else holder[key] = this.number(old);
  }
}
