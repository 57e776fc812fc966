import { runEveryPart } from './every-part.js';

globalThis.outcome = runEveryPart().catch((error) => ({ error: error.message }));
