import { createRenderer, type Renderer } from 'fourbeat/render';
import { CHARGE, HUMAN, OWNED, PAINTS, type Pit, PLOUGH, ROUND, WINS } from '../games/pit.ts';
import {
  disc,
  FONT,
  INK,
  MONO,
  paintAt,
  screenContext,
  worldContext,
  write,
} from '../shell/canvas.ts';
import { standView } from '../shell/framing.ts';
import { css } from '../shell/palette.ts';

const COLORS = PAINTS.map(css);
const NAMES = ['Orange', 'Blue'];

function paintPlough(context: CanvasRenderingContext2D, color: string, charge: number): void {
  disc(context, 0, 0, PLOUGH, INK.text);
  disc(context, 0, 0, 0.86 * PLOUGH, '#0b0c12');
  disc(context, 0, 0, 0.7 * PLOUGH * charge, charge < 1 ? `${color.slice(0, 7)}88` : color);
}

function paintScore(
  context: CanvasRenderingContext2D,
  width: number,
  { user, tick, groups }: Pit,
  me: number,
): void {
  const bar = Math.min(width - 40, 560);
  const [left, top] = [(width - bar) / 2, width < 600 ? 62 : 48];
  context.fillStyle = INK.line;
  context.fillRect(left, top, bar, 6);
  for (const player of [0, 1]) {
    const share = user[OWNED + player] / groups.grains.count;
    const who = player === me ? 'You' : user[HUMAN + player] ? NAMES[player] : 'Computer';
    const style = { color: COLORS[player], align: player ? 'right' : 'left' } as const;
    const x = left + player * bar;
    write(context, `${who}: ${Math.round(100 * share)}%`, [x, top - 10], {
      ...style,
      font: `600 16px ${FONT}`,
    });
    context.fillRect(x, top, (player ? -bar : bar) * share, 6);
    write(context, `${user[WINS + player]} won`, [x, top + 23], { align: style.align });
  }
  const seconds = Math.ceil((ROUND - (tick % ROUND)) / 60);
  write(context, `${seconds} s`, [width / 2, top - 10], {
    color: INK.text,
    font: `15px ${MONO}`,
    align: 'center',
  });
}

/** Draws the pit with its ploughs and its score, for the player in seat `me`. */
export async function showPit(
  canvas: HTMLCanvasElement,
  world: Pit,
  me: number,
): Promise<{ renderer: Renderer; draw(alpha: number): void }> {
  const renderer = await createRenderer(canvas, world);
  function draw(alpha: number): void {
    standView(canvas, renderer, [8.2, 4.8]);
    renderer.draw(alpha);
    for (const [player, plough] of [world.colliders.first, world.colliders.second].entries()) {
      paintAt(worldContext(canvas, renderer), plough, alpha, (context) =>
        paintPlough(context, COLORS[player], world.user[CHARGE + player]),
      );
    }
    paintScore(screenContext(canvas), canvas.clientWidth, world, me);
  }
  return { renderer, draw };
}
