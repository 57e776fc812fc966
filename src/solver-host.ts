// The host's side of the solver. Like the Wasm's, it is fetched only for a scene with a solved group.

import { buildBlob } from './builders/blob.ts';
import { buildBody } from './builders/body.ts';
import { buildCloth } from './builders/cloth.ts';
import { buildRope } from './builders/rope.ts';

export { bodyFamily } from './handles/body.ts';
export { addTieTables } from './store/link-tables.ts';
export { Linker } from './store/linker.ts';
export { Members } from './store/members.ts';
export { Pins } from './store/pins.ts';

export const builders = { rope: buildRope, cloth: buildCloth, blob: buildBlob, body: buildBody };
