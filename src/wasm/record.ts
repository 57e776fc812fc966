type FieldType = 'f64' | 'i32' | 'u32';
/** 0 for a field that is not state. For one that is, 1 or the range that it must be in. */
type State = 0 | 1 | readonly [min: number, max: number, absent?: number];
type Field<Name = string> = readonly [name: Name, type: FieldType, offset: number, state: State];

/** A `@record` class of assembly/, as the build describes it. */
export interface Layout<Name extends string = string> {
  readonly size: number;
  readonly fields: readonly Field<Name>[];
}

/** A record in Wasm memory, with a property for each field. `at` is its address. */
export type Fields<L extends Layout> = Record<L['fields'][number][0] | 'at', number>;

/** Memory grows once, during creation, so records reach it through this. */
export interface Heap {
  view: DataView;
}

interface Cursor {
  heap: Heap;
  at: number;
}

function accessor(type: FieldType, offset: number): PropertyDescriptor & ThisType<Cursor> {
  if (type === 'f64') {
    return {
      get() {
        return this.heap.view.getFloat64(this.at + offset, true);
      },
      set(value: number) {
        this.heap.view.setFloat64(this.at + offset, value, true);
      },
    };
  }
  return {
    get() {
      const value = this.heap.view.getInt32(this.at + offset, true);
      return type === 'i32' ? value : value >>> 0;
    },
    set(value: number) {
      this.heap.view.setInt32(this.at + offset, value, true);
    },
  };
}

const prototypes = new Map<Layout, object>();

export function recordAt<L extends Layout>(heap: Heap, layout: L, at: number): Fields<L> {
  let prototype = prototypes.get(layout);
  if (!prototype) {
    prototype = {};
    for (const [name, type, offset] of layout.fields) {
      Object.defineProperty(prototype, name, accessor(type, offset));
    }
    prototypes.set(layout, prototype);
  }
  return moveRecord(Object.assign(Object.create(prototype), { heap, at: 0 }), at);
}

/**
 * Points a record at another address. Once any record of a layout has held its address as a float,
 * even a whole one, V8 boxes a number for each read of a field that it does not inline.
 */
export function moveRecord<R extends { at: number }>(record: R, at: number): R {
  record.at = at >>> 0;
  return record;
}

export function offsetOf<L extends Layout>(layout: L, name: L['fields'][number][0]): number {
  return (layout.fields.find((field) => field[0] === name) as Field)[2];
}

/**
 * For a record of f64s, each field's index in a `Float64Array` over it. An array boxes no number,
 * as an accessor that is not inlined does.
 */
export function indicesOf<L extends Layout>(layout: L): Fields<L> {
  return Object.fromEntries(layout.fields.map(([name, , offset]) => [name, offset / 8])) as never;
}
