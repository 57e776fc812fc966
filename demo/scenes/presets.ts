import { confetti, fire, fireworks, rain, smoke, snow, sparks } from 'fourbeat/presets';
import type { Run, Stage } from '../shell/stage.ts';

const PRESETS = { fire, smoke, sparks, snow, rain, fireworks, confetti };

export default async function ({ canvas, controls, pointer }: Stage): Promise<Run> {
  const preset = controls.choice('Preset', { of: PRESETS, value: fire, restarts: true }).value;
  const [name] = Object.entries(PRESETS).find(([, one]) => one === preset) ?? [];
  const intensity = controls.slider('Intensity', {
    stops: [0.25, 0.5, 1, 2, 4],
    value: 1,
    unit: '×',
    restarts: true,
  }).value;
  const reducedMotion = controls.choice<boolean | undefined>('Reduced motion', {
    of: { System: undefined, Off: false, On: true },
    value: undefined,
    restarts: true,
  }).value;
  controls.note(`import { ${name} } from 'fourbeat/presets';\nawait ${name}(canvas);`);

  // This call is all that a page needs.
  const effect = await preset(canvas, { intensity, reducedMotion });

  // The gallery takes the loop over, so as to pause it and time it.
  const { world, renderer, loop, dispose } = effect;
  const moves = !(reducedMotion ?? matchMedia('(prefers-reduced-motion: reduce)').matches);
  loop.stop();
  if (preset === confetti) effect.burst();
  function step(): unknown {
    if (pointer.pressed) effect.burst(...renderer.toScreen(pointer.x, pointer.y));
    return moves && effect.step();
  }
  return { world, renderer, step, dispose };
}
