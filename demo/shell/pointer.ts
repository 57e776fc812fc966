import { clamp } from './clamp.ts';
import type { Picture } from './stage.ts';

/** The mouse, pen or finger over the picture, in world units. */
export class Pointer {
  x = 0;
  y = 0;
  /** Whether it is over the picture. While it is not, scenes play by themselves. */
  active = false;
  down = false;
  /** True on the first tick after a press. However short that was, it is active and down for this tick. */
  pressed = false;
  /** Where it was a tick ago or, if it has been away or just been pressed, where it is. */
  #fromX = 0;
  #fromY = 0;
  readonly #pixel = { x: 0, y: 0, isOver: false, isDown: false, pressed: false, hasLeft: true };
  readonly #point: [number, number] = [0, 0];

  constructor(canvas: HTMLCanvasElement) {
    const track = (event: PointerEvent): void => {
      const { offsetX: x, offsetY: y } = event;
      Object.assign(this.#pixel, { x, y, isOver: true, isDown: (event.buttons & 1) > 0 });
      // A finger goes on reporting from outside the picture.
      this.#pixel.hasLeft ||= x < 0 || y < 0 || x > canvas.clientWidth || y > canvas.clientHeight;
    };
    canvas.onpointermove = canvas.onpointerup = track;
    canvas.onpointerdown = (event) => {
      track(event);
      // Another button opens a menu.
      this.#pixel.pressed ||= event.button === 0;
    };
    canvas.onpointerleave = canvas.onpointercancel = () => {
      Object.assign(this.#pixel, { isOver: false, isDown: false, hasLeft: true });
    };
  }

  /** Takes the pointer's state for one tick. */
  sample(picture: Picture): void {
    this.pressed = this.#pixel.pressed;
    this.#pixel.pressed = false;
    this.active = this.#pixel.isOver || this.pressed;
    this.down = this.#pixel.isDown || this.pressed;
    if (!this.active) return;
    picture.toWorld?.(this.#pixel.x, this.#pixel.y, this.#point);
    const hasJumped = this.pressed || this.#pixel.hasLeft;
    this.#pixel.hasLeft = false;
    [this.#fromX, this.#fromY] = hasJumped ? this.#point : [this.x, this.y];
    [this.x, this.y] = this.#point;
  }

  /** Whether its path over this tick came within `reach` of a point. */
  passed(x: number, y: number, reach: number): boolean {
    const [dx, dy] = [this.#fromX - this.x, this.#fromY - this.y];
    const share = clamp(((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    return Math.hypot(this.x + share * dx - x, this.y + share * dy - y) < reach;
  }
}
