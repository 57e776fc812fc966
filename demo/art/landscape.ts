import { disc, fill } from '../shell/canvas.ts';
import { scatter } from './scatter.ts';

interface Hour {
  /** From the horizon up. */
  sky: string[];
  /** From near to far. */
  ridges: string[];
  sun: [x: number, y: number, radius: number, color: string];
}

export const SUNSET: Hour = {
  sky: ['#ff9a5c', '#b8467a', '#45246e', '#141238'],
  ridges: ['#2a1440', '#55215c', '#943669'],
  sun: [-0.25, 1.3, 1.05, '#ffe2a8'],
};

export const MOONRISE: Hour = {
  sky: ['#3f7fa6', '#1f4470', '#111f45', '#080c22'],
  ridges: ['#14253f', '#1d3a5c', '#2b5a80'],
  sun: [1.15, 1.15, 0.18, '#e9f3ff'],
};

export const DAWN: Hour = {
  sky: ['#e08a6a', '#4a3670', '#161a42', '#080c22'],
  ridges: ['#12122c', '#221e46', '#41305e'],
  sun: [-0.9, 0.52, 0.24, '#ffd9a0'],
};

const RIDGES = [0, 1, 2].map((far) => {
  const peaks = Array.from({ length: 80 }, (_, i) => {
    const rise = scatter(70 * far + i) + 0.8 * Math.sin(0.6 * i + 2 * far);
    return `L${0.2 * i - 8} ${0.32 * far - 0.35 + 0.14 * rise}`;
  });
  return `M-8 -9${peaks.join('')}V-9z`;
});

/** Mountains and a sky about three units high, behind whatever is on the canvas. */
export function paintLandscape(
  context: CanvasRenderingContext2D,
  { sky, ridges, sun }: Hour,
): void {
  context.globalCompositeOperation = 'destination-over';
  for (const [far, outline] of RIDGES.entries()) fill(context, ridges[far], outline);
  disc(context, ...sun);
  const air = context.createLinearGradient(0, 0.2, 0, 3);
  for (const [i, color] of sky.entries()) air.addColorStop(i / (sky.length - 1), color);
  context.fillStyle = air;
  context.fillRect(-20, -20, 40, 40);
  context.globalCompositeOperation = 'source-over';
}
