export type { BodyLook, DebugView } from './body-look.ts';
export type {
  BloomLook,
  ConnectLook,
  Look,
  RendererOptions,
  RenderSettings,
  Sprite,
  View,
} from './options.ts';
export { packPositions } from './pack.ts';
export { createRenderer, type Renderer } from './renderer.ts';
export type { GroupSource, RenderSource } from './source.ts';
