import { clamp } from './clamp.ts';
import { byId } from './element.ts';
import { Pad } from './pad.ts';

/** How far the keys move the cursor in a second, in the picture's shorter sides. */
const SPEED = 0.7;

/**
 * A pointer for the keyboard: the arrows or WASD move it, Enter presses and Escape puts it away.
 * It sends the picture pointer events, so no scene needs to know of it.
 */
export class Cursor {
  readonly #canvas: HTMLCanvasElement;
  readonly #ring = byId('cursor');
  readonly #pad = new Pad();
  /** As shares of the picture's width and height. */
  #x = 0.5;
  #y = 0.5;
  #isDown = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.#putAway());
    for (const type of ['pointermove', 'pointerdown'])
      canvas.addEventListener(type, ({ isTrusted }) => isTrusted && this.#putAway(), true);
  }

  /** Call once a frame, with the frame's length. */
  advance(seconds: number): void {
    const pad = this.#pad;
    pad.sample();
    if (pad.idle && !this.#isDown) return;
    const { clientWidth, clientHeight } = this.#canvas;
    const stride = SPEED * seconds * Math.min(clientWidth, clientHeight);
    this.#x = clamp(this.#x + (stride * pad.axis('left', 'right')) / clientWidth, 0.01, 0.99);
    this.#y = clamp(this.#y + (stride * pad.axis('up', 'down')) / clientHeight, 0.01, 0.99);
    this.#send('pointermove');
    if (this.#isDown !== pad.isDown('action')) {
      this.#isDown = !this.#isDown;
      this.#send(this.#isDown ? 'pointerdown' : 'pointerup');
    }
    Object.assign(this.#ring, { hidden: false, className: this.#isDown ? 'down' : '' });
    Object.assign(this.#ring.style, { left: `${100 * this.#x}%`, top: `${100 * this.#y}%` });
  }

  #putAway(): void {
    if (this.#ring.hidden) return;
    this.#ring.hidden = true;
    this.#isDown = false;
    this.#send('pointerleave');
  }

  #send(type: string): void {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const [clientX, clientY] = [left + this.#x * width, top + this.#y * height];
    const buttons = Number(this.#isDown);
    this.#canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY, buttons }));
  }
}
