/** The number type of particle pools in this build. */
export type Real = f64;
