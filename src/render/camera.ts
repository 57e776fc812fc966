import type { View } from './options.ts';

export type Point = { [index: number]: number };

/** Maps the world onto a canvas of `screenWidth` by `screenHeight` CSS pixels. */
export class Camera {
  screenWidth = 1;
  screenHeight = 1;
  /** The world point at the anchor. */
  x = 0;
  y = 0;
  /** The anchor as a share of the canvas: its middle, or its top left corner in the pixel view. */
  anchor = 0.5;
  /** World units that must fit; 0 for no demand. With neither, a unit is `magnification` pixels. */
  width = 0;
  height = 10;
  magnification = 1;
  /** −1 when y points up, since pixels count downwards. */
  down = -1;

  /** CSS pixels for each world unit. */
  get scale(): number {
    const { width, height } = this;
    return (
      this.magnification / (Math.max(width / this.screenWidth, height / this.screenHeight) || 1)
    );
  }

  show(view: View | 'pixels'): void {
    if (view === 'pixels') {
      this.centerOn(0, 0);
      this.fit(0, 0);
      this.anchor = 0;
      this.down = 1;
      return;
    }
    if (view.center) this.centerOn(view.center[0], view.center[1]);
    if (view.width || view.height) this.fit(view.width ?? 0, view.height ?? 0);
    if (view.yDown !== undefined) this.down = view.yDown ? 1 : -1;
  }

  centerOn(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.anchor = 0.5;
  }

  fit(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.magnification = 1;
  }

  pan(dx: number, dy: number): void {
    this.x -= dx / this.scale;
    this.y -= (dy * this.down) / this.scale;
  }

  /** Keeps the world point under the pixel `x, y` where it is. */
  zoom(factor: number, x: number, y: number): void {
    const dx = x - this.anchor * this.screenWidth;
    const dy = y - this.anchor * this.screenHeight;
    this.pan(-dx, -dy);
    this.magnification = Math.min(1e12, Math.max(1e-12, this.magnification * factor));
    this.pan(dx, dy);
  }

  toWorld<Out extends Point>(x: number, y: number, out: Out): Out {
    out[0] = this.x + (x - this.anchor * this.screenWidth) / this.scale;
    out[1] = this.y + ((y - this.anchor * this.screenHeight) * this.down) / this.scale;
    return out;
  }

  toScreen<Out extends Point>(x: number, y: number, out: Out): Out {
    out[0] = (x - this.x) * this.scale + this.anchor * this.screenWidth;
    out[1] = (y - this.y) * this.scale * this.down + this.anchor * this.screenHeight;
    return out;
  }
}
