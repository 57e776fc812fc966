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
    this.x = this.#point[0];
    this.y = this.#point[1];
  }
}
