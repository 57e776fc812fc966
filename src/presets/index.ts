import { CONFETTI } from './confetti.ts';
import { FIRE } from './fire.ts';
import { FIREWORKS } from './fireworks.ts';
import { type Effect, type PresetOptions, play } from './play.ts';
import { RAIN } from './rain.ts';
import { SMOKE } from './smoke.ts';
import { SNOW } from './snow.ts';
import { SPARKS } from './sparks.ts';

export type { Effect, PresetOptions };

/** Starts an effect on a canvas, whose CSS size is left to the page. */
export type Preset = (
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options?: PresetOptions,
) => Promise<Effect>;

/** A fountain of sparks that bounce along the bottom edge. */
export const sparks: Preset = (canvas, options) => play(SPARKS, canvas, options);
/** Flames and drifting embers. */
export const fire: Preset = (canvas, options) => play(FIRE, canvas, options);
/** A curling plume. */
export const smoke: Preset = (canvas, options) => play(SMOKE, canvas, options);
/** Flakes at three depths, across the whole canvas. */
export const snow: Preset = (canvas, options) => play(SNOW, canvas, options);
/** Slanting rain that splashes on the bottom edge. */
export const rain: Preset = (canvas, options) => play(RAIN, canvas, options);
/** Rockets that burst into stars, which end in glitter. */
export const fireworks: Preset = (canvas, options) => play(FIREWORKS, canvas, options);
/** Paper that flutters down and out of sight. It waits for `burst`. */
export const confetti: Preset = (canvas, options) => play(CONFETTI, canvas, options);
