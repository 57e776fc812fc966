export const FONT = '"Instrument Sans Variable", system-ui, sans-serif';
export const MONO = '"JetBrains Mono Variable", ui-monospace, monospace';

export const INK = {
  text: '#eceef5',
  muted: '#969cb2',
  line: '#232633',
  ember: '#ffa047',
  ice: '#62b6ff',
  mint: '#6fe3b0',
  alarm: '#ff7a85',
};

/** A canvas's 2D context, set to measure in CSS pixels. */
export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const ratio = canvas.width / canvas.clientWidth;
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.lineJoin = 'round';
  return pen;
}

/** The same for a canvas that no renderer looks after: it is first sized and cleared. */
export function freshPenOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  return penOf(canvas);
}

export function write(
  pen: CanvasRenderingContext2D,
  text: string,
  [x, y]: readonly [number, number],
  { color = INK.muted, font = `11px ${MONO}`, align = 'left' as CanvasTextAlign } = {},
): void {
  Object.assign(pen, { fillStyle: color, font, textAlign: align });
  pen.fillText(text, x, y);
}
