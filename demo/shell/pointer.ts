import { clamp } from './chase.ts';
import type { Picture } from './stage.ts';

/** The mouse, pen or finger over the picture, in world units. */
export class Pointer {
  x = 0;
  y = 0;
  /** Whether it is over the picture. While it is not, scenes play by themselves. */
  active = false;
  down = false;
  /** True on the first tick after a press, however short the press was. */
  pressed = false;
  /** Where it was a tick ago, or where it has just been pressed. */
  #fromX = 0;
  #fromY = 0;
  readonly #pixel = { x: 0, y: 0, pressed: false };
  readonly #point: [number, number] = [0, 0];

  constructor(canvas: HTMLCanvasElement) {
    const track = (event: PointerEvent): void => {
      this.#pixel.x = event.offsetX;
      this.#pixel.y = event.offsetY;
      this.active = true;
      this.down = event.buttons > 0;
    };
    canvas.onpointermove = canvas.onpointerup = track;
    canvas.onpointerdown = (event) => {
      track(event);
      this.#pixel.pressed = true;
    };
    canvas.onpointerleave = canvas.onpointercancel = () => {
      this.active = this.down = false;
    };
  }

  /** Takes the pointer's state for one tick. */
  sample(picture: Picture): void {
    this.pressed = this.#pixel.pressed;
    this.#pixel.pressed = false;
    if (!this.active && !this.pressed) return;
    picture.toWorld?.(this.#pixel.x, this.#pixel.y, this.#point);
    [this.#fromX, this.#fromY] = this.pressed ? this.#point : [this.x, this.y];
    [this.x, this.y] = this.#point;
  }

  /** Whether its path over this tick came within `reach` of a point. */
  passed(x: number, y: number, reach: number): boolean {
    const [dx, dy] = [this.#fromX - this.x, this.#fromY - this.y];
    const share = clamp(((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    return Math.hypot(this.x + share * dx - x, this.y + share * dy - y) < reach;
  }
}
