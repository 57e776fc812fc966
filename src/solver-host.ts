// The host's side of the solver. Like the Wasm's, it is fetched only for a scene with a solved group.
import { buildBody } from './bodies/builder.ts';
import { buildBlob } from './links/blob.ts';
import { buildCloth } from './links/cloth.ts';
import { buildRope } from './links/rope.ts';

export { bodyFamily } from './bodies/body.ts';
export { Members } from './bodies/members.ts';
export { Linker } from './links/linker.ts';
export { Pins } from './links/pins.ts';
export { addTieTables } from './links/ties.ts';

export const builders = { rope: buildRope, cloth: buildCloth, blob: buildBlob, body: buildBody };
