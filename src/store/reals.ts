/** A view of a group's numbers: `Float32Array`, or `Float64Array` in an f64 world. */
export type Reals = Float32Array | Float64Array;
