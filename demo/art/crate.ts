import { fill } from '../shell/canvas.ts';

/** The battens and the brace of a crate, to lie over its particles. */
export function paintBattens(context: CanvasRenderingContext2D, side: number): void {
  context.scale(side / 2, side / 2);
  fill(context, '#00000030', 'M-1 -1h2v2h-2z');
  for (const x of [-0.4, 0, 0.4]) fill(context, '#4a2a1099', `M${x - 0.015} -1h.03v2h-.03z`);
  Object.assign(context, { strokeStyle: '#f3c27a', lineWidth: 0.24, lineJoin: 'miter' });
  context.stroke(new Path2D('M-.88 -.88h1.76v1.76h-1.76zM-.85 -.85L.85 .85'));
  Object.assign(context, { strokeStyle: '#5c3514', lineWidth: 0.05 });
  context.strokeRect(-1, -1, 2, 2);
}
