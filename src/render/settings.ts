import type { RendererOptions } from './options.ts';

export function readSettings(
  value: unknown,
  _source: unknown,
  _creating: boolean,
): RendererOptions {
  return value as RendererOptions;
}
