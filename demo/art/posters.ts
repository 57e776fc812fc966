type Context = OffscreenCanvasRenderingContext2D;

const [WIDTH, HEIGHT] = [720, 480];

function gradient(context: Context, to: [number, number, number, number], colors: string[]): void {
  const shading = context.createLinearGradient(...to);
  for (const [i, color] of colors.entries()) shading.addColorStop(i / (colors.length - 1), color);
  context.fillStyle = shading;
}

function pixelsOf(paint: (context: Context) => void): ImageData {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d') as Context;
  paint(context);
  return context.getImageData(0, 0, WIDTH, HEIGHT);
}

export const word = (text: string, colors: string[]): ImageData =>
  pixelsOf((context) => {
    Object.assign(context, {
      font: '700 190px sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    gradient(context, [0, 0, WIDTH, 0], colors);
    context.fillText(text, WIDTH / 2, HEIGHT / 2, WIDTH - 20);
  });

/** A sun that sets behind ridges, in a round frame. */
export const sunset = (): ImageData =>
  pixelsOf((context) => {
    context.arc(WIDTH / 2, HEIGHT / 2, 225, 0, 7);
    context.clip();
    gradient(context, [0, 0, 0, 330], ['#3d2bd6', '#f0368d', '#ff7038', '#ffc247']);
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.fillStyle = '#fff1c2';
    context.fill(new Path2D('M330 235a70 70 0 1 1 0 1z'));
    for (const [ridge, color] of ['#a3308f', '#5b2bb0', '#27208a'].entries()) {
      context.beginPath();
      context.moveTo(0, HEIGHT);
      for (let x = 0; x <= WIDTH; x += 6) {
        const crags = 24 * Math.sin(x / 47 + 4 * ridge) + 8 * Math.sin(x / 17 + ridge);
        context.lineTo(x, 285 + 52 * ridge + crags);
      }
      context.lineTo(WIDTH, HEIGHT);
      context.fillStyle = color;
      context.fill();
    }
  });
