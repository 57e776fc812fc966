import type { World, WorldOptions } from 'fourbeat';
import { createRenderer, type Renderer, type RenderSettings } from 'fourbeat/render';
import { createPlayer, inspectReplay, type Player } from 'fourbeat/replay';
import { showPit } from '../art/pit.ts';
import * as pit from '../games/pit.ts';

/** Stands in for a game whose rules are not here. The keyframes bring its scene and its state. */
const UNKNOWN_GAME = { scene: {}, version: 'unknown to the gallery', update() {} };

/** Throws unless the gallery can show a replay. */
export async function checkReplay(bytes: Uint8Array): Promise<void> {
  const { gameVersion, keyframeEvery } = await inspectReplay(bytes);
  // The player refuses another game that has the pit's version.
  if (gameVersion === pit.version) return (await createPlayer(pit, bytes)).dispose();
  if (keyframeEvery > 0) return;
  throw new Error('It is of another game, so it must be recorded with keyframeEvery to play here');
}

/** A view of where the particles are now, leaving out the few that have strayed. */
function viewOf(world: World): RenderSettings['view'] {
  const [[x, width], [y, height]] = (['x', 'y'] as const).map((axis) => {
    const all = Object.values(world.groups)
      .flatMap((group) => [...group[axis]].filter((_, slot) => group.alive[slot]))
      .sort((a, b) => a - b);
    const strays = all.length >> 6;
    const [low, high] = [all[strays] ?? 0, all.at(-1 - strays) ?? 0];
    return [(low + high) / 2, 1.6 * (high - low) || 10];
  });
  return { center: [x, y], width, height };
}

interface ReplayView {
  readonly player: Player<typeof pit.scene> | Player<typeof UNKNOWN_GAME.scene>;
  readonly remark: string;
  readonly renderer: Renderer;
  draw(alpha: number): void;
}

/** A player and a picture for a replay of any game. */
export async function showReplay(
  canvas: HTMLCanvasElement,
  bytes: Uint8Array,
  options: WorldOptions,
): Promise<ReplayView> {
  if ((await inspectReplay(bytes)).gameVersion === pit.version) {
    const player = await createPlayer(pit, bytes, options);
    const remark = player.warning ?? 'Between keyframes, the inputs are played again.';
    return { player, remark, ...(await showPit(canvas, player.world, -1)) };
  }
  const player = await createPlayer(UNKNOWN_GAME, bytes, options);
  player.seek(player.ticks);
  const renderer = await createRenderer(canvas, player.world, { view: viewOf(player.world) });
  player.seek(0);
  const remark =
    'It is of another game: each keyframe is exact, and only the physics runs between them.';
  return { player, remark, renderer, draw: renderer.draw };
}
