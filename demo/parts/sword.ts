import { clamp } from '../shell/clamp.ts';
import type { Pointer } from '../shell/pointer.ts';

export const BLADE = 2.3;
export const WHEEL = { x: -1.5, y: 1.25, radius: 0.8 };

/** The hilt and the blade's angle each half second, when nobody holds it: grind, lift, slash, return. */
const ROUTINE = [
  [-2.6, 1.3, 0.6],
  [-2.8, 1.1, 0.7],
  [-3.0, 1.1, 0.55],
  [-2.8, 1.1, 0.75],
  [-2.6, 1.3, 0.5],
  [-2.9, 1.1, 0.65],
  [-2.7, 1.2, 0.7],
  [-2.6, 1.3, 0.55],
  [-1.4, 2.9, 2.5],
  [1.2, 2.2, -1.1],
  [-1.2, 2.9, 1.8],
];

/** A sword's pose, which follows the pointer or the routine. The grindstone holds its blade off. */
export class Sword {
  x = ROUTINE[0][0];
  y = ROUTINE[0][1];
  angle = ROUTINE[0][2];
  prevX = this.x;
  prevY = this.y;
  prevAngle = this.angle;
  /** Where the blade is on the stone, and the heading of the rim there. */
  touch: [x: number, y: number, heading: number] | undefined;

  swing({ active, x, y }: Pointer, time: number): void {
    const held = [x - 1, y - 0.5, 0.5 - clamp(x - 1 - this.x, -1.5, 1.5)];
    const goal = active ? held : ROUTINE[Math.floor(2 * time) % ROUTINE.length];
    [this.prevX, this.prevY, this.prevAngle] = [this.x, this.y, this.angle];
    this.x += 0.14 * (goal[0] - this.x);
    this.y += 0.14 * (goal[1] - this.y);
    this.angle += 0.14 * (goal[2] - this.angle);
    this.#leaveStone();
    this.y = Math.max(this.y, 0.3, 0.02 - BLADE * Math.sin(this.angle));
  }

  #leaveStone(): void {
    const [cos, sin] = [Math.cos(this.angle), Math.sin(this.angle)];
    const reach = clamp((WHEEL.x - this.x) * cos + (WHEEL.y - this.y) * sin, 0, BLADE);
    const [dx, dy] = [this.x + reach * cos - WHEEL.x, this.y + reach * sin - WHEEL.y];
    const depth = WHEEL.radius + 0.07 - Math.hypot(dx, dy);
    this.touch = undefined;
    if (depth <= 0) return;
    const bearing = Math.atan2(dy, dx);
    const [outX, outY, rim] = [Math.cos(bearing), Math.sin(bearing), WHEEL.radius + 0.02];
    this.x += depth * outX;
    this.y += depth * outY;
    this.touch = [WHEEL.x + rim * outX, WHEEL.y + rim * outY, bearing - Math.PI / 2];
  }
}
