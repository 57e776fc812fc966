import { disc, fill } from '../shell/canvas.ts';

const SHADOW = '#0c0714';

/** A knight on a cliff's edge, who faces −x with his shoulders near (0, 1.75). */
export function paintKnight(context: CanvasRenderingContext2D): void {
  const outlines = [
    'M-9 -9V-.9L-2 -.55L-1.3 -.2L-.95 -.14L-.8 0H.3L.5 -.1L.62 -.4L1 -.55L1.25 -1.1L2 -2V-9z',
    // Helmet, then the body from the neck round by the legs.
    'M-.24 1.88L-.29 2L-.26 2.04Q-.25 2.19 -.13 2.2Q0 2.19 0 2.03L.02 1.87z',
    'M-.2 1.9L-.23 1.82Q-.37 1.76 -.35 1.58L-.28 1.25L-.37 .93L-.4 .56L-.37 .13L-.52 .04V0H-.24L-.23 .5L-.13 .9L-.02 .52L.08 .12L-.02 .04V0H.23L.15 .55L.1 .95L.04 1.25Q.14 1.6 .09 1.78L-.02 1.9z',
    // The arm, and the sword that it rests on.
    'M-.2 1.72L-.42 1.42L-.68 1.33L-.7 1.23L-.36 1.28L-.1 1.55z',
    'M-.7 1.36V1.12H-.83V1.08H-.715L-.71 .15L-.68 -.02L-.65 .15L-.645 1.08H-.53V1.12H-.66V1.36z',
  ];
  for (const outline of outlines) fill(context, SHADOW, outline);
  disc(context, -0.68, 1.38, 0.035, SHADOW);
}
