export type Canvas = HTMLCanvasElement | OffscreenCanvas;
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The backing store's limits in pixels. Beyond them, the pixel ratio gives way. */
export const LONGEST_SIDE = 8192;
export const LARGEST_AREA = 2 ** 24;

/**
 * Keeps a canvas's backing store at its CSS size times the pixel ratio. It looks on every frame,
 * so a change shows at once.
 */
export class Screen {
  /** In CSS pixels. */
  width = 1;
  height = 1;
  #clientWidth = 0;
  #clientHeight = 0;
  #unpin: (() => void) | undefined;
  readonly #canvas: Canvas;
  readonly #owned: boolean;

  constructor(
    canvas: Canvas,
    /** False when the canvas is the user's to size. */
    owned: boolean,
  ) {
    this.#canvas = canvas;
    this.#owned = owned;
  }

  update(pixelRatio: number | undefined): void {
    const canvas = this.#canvas as HTMLCanvasElement;
    const { clientWidth, clientHeight } = canvas;
    if (!clientWidth || !clientHeight) {
      // Offscreen, detached or hidden. If it was ever laid out, that size is the best guess.
      if (this.#clientWidth) return;
      this.width = (canvas.width || 1) / (pixelRatio ?? 1);
      this.height = (canvas.height || 1) / (pixelRatio ?? 1);
      return;
    }
    if (clientWidth !== this.#clientWidth || clientHeight !== this.#clientHeight) {
      const style = globalThis.getComputedStyle?.(canvas);
      const length = (text?: string) => Number.parseFloat(text ?? '') || 0;
      this.width = Math.max(
        1,
        clientWidth - length(style?.paddingLeft) - length(style?.paddingRight),
      );
      this.height = Math.max(
        1,
        clientHeight - length(style?.paddingTop) - length(style?.paddingBottom),
      );
      this.#clientWidth = clientWidth;
      this.#clientHeight = clientHeight;
    }
    if (!this.#owned) return;
    const ratio = Math.min(
      pixelRatio ?? globalThis.devicePixelRatio ?? 1,
      LONGEST_SIDE / Math.max(this.width, this.height),
      Math.sqrt(LARGEST_AREA / (this.width * this.height)),
    );
    const width = Math.max(1, Math.round(this.width * ratio));
    const height = Math.max(1, Math.round(this.height * ratio));
    if (canvas.width !== width || canvas.height !== height) this.#resize(canvas, width, height);
  }

  /**
   * Where the page gives a canvas no CSS size, the backing store sets it, and each frame would
   * multiply it again. Size containment then holds the natural size, and still lets any CSS win.
   */
  #resize(canvas: HTMLCanvasElement, width: number, height: number): void {
    const natural = { width: canvas.width, height: canvas.height };
    Object.assign(canvas, { width, height });
    const moved =
      canvas.clientWidth !== this.#clientWidth || canvas.clientHeight !== this.#clientHeight;
    if (!moved || this.#unpin) return;
    const { contain, containIntrinsicSize, aspectRatio } = canvas.style;
    Object.assign(canvas.style, {
      contain: 'size',
      containIntrinsicSize: `${natural.width}px ${natural.height}px`,
    });
    if (getComputedStyle(canvas).aspectRatio.startsWith('auto')) {
      canvas.style.aspectRatio = `auto ${natural.width} / ${natural.height}`;
    }
    this.#unpin = () => {
      Object.assign(canvas, natural);
      Object.assign(canvas.style, { contain, containIntrinsicSize, aspectRatio });
    };
  }

  dispose(): void {
    this.#unpin?.();
  }
}
