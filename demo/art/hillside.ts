import type { Body } from 'fourbeat';
import { fill, paintAt } from '../shell/canvas.ts';
import { MOONRISE, paintLandscape } from './landscape.ts';
import { scatter } from './scatter.ts';

/** Corners about a body's centre of mass. */
export type Outline = (readonly [number, number])[];

/** Covers a body with facets, each lit by how squarely it faces the moon. */
export function paintBoulder(
  context: CanvasRenderingContext2D,
  body: Body,
  outline: Outline,
  alpha: number,
): void {
  const crown = outline.map(([x, y], i) => {
    const share = 0.4 + 0.3 * scatter(body.id + i);
    return [x * share, y * share];
  });
  const stone = (light: number) => `hsl(${215 + 20 * scatter(body.id)} 16% ${light}%)`;
  paintAt(context, body, alpha, () => {
    fill(context, stone(50), `M${outline}z`);
    for (const [i, corner] of outline.entries()) {
      const next = (i + 1) % outline.length;
      const facing = Math.cos(Math.atan2(corner[1], corner[0]) + body.angle - 0.6);
      fill(context, stone(48 + 27 * facing), `M${[corner, outline[next], crown[next], crown[i]]}z`);
    }
  });
}

/** Behind what is on the canvas: pines along the ground, and the night. */
export function paintHillside(
  context: CanvasRenderingContext2D,
  ground: (x: number) => number,
): void {
  context.globalCompositeOperation = 'destination-over';
  const pines = Array.from({ length: 26 }, (_, n) => {
    const [x, tall] = [13 * scatter(n) - 11, 0.5 + 0.9 * scatter(n + 99)];
    const tiers = [0, 1, 2].map((tier) => {
      const half = tall * (0.26 - 0.06 * tier);
      return `M${x - half} ${ground(x) + tall * (0.27 * tier - 0.1)}h${2 * half}l${-half} ${0.55 * tall}z`;
    });
    return tiers.join('');
  });
  fill(context, '#0d1a2e', pines.join(''));
  context.scale(3.4, 3.4);
  context.translate(0, 0.35);
  paintLandscape(context, MOONRISE);
}
