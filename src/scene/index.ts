export { parseScene } from './parse.ts';
