export type { Look, RendererOptions, RenderSettings } from './options.ts';
export { packPositions } from './pack.ts';
export { createRenderer, type Renderer } from './renderer.ts';
export type { RenderSource } from './source.ts';
