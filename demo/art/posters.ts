type Pen = OffscreenCanvasRenderingContext2D;

const [WIDTH, HEIGHT] = [720, 480];

function gradient(pen: Pen, to: [number, number, number, number], colors: string[]): void {
  const shading = pen.createLinearGradient(...to);
  for (const [i, color] of colors.entries()) shading.addColorStop(i / (colors.length - 1), color);
  pen.fillStyle = shading;
}

function pixelsOf(paint: (pen: Pen) => void): ImageData {
  const pen = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d') as Pen;
  paint(pen);
  return pen.getImageData(0, 0, WIDTH, HEIGHT);
}

export const word = (text: string, colors: string[]): ImageData =>
  pixelsOf((pen) => {
    Object.assign(pen, {
      font: '700 190px sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    gradient(pen, [0, 0, WIDTH, 0], colors);
    pen.fillText(text, WIDTH / 2, HEIGHT / 2, WIDTH - 20);
  });

/** A sun that sets behind ridges, in a round frame. */
export const sunset = (): ImageData =>
  pixelsOf((pen) => {
    pen.arc(WIDTH / 2, HEIGHT / 2, 225, 0, 7);
    pen.clip();
    gradient(pen, [0, 0, 0, 330], ['#3d2bd6', '#f0368d', '#ff7038', '#ffc247']);
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    pen.fillStyle = '#fff1c2';
    pen.fill(new Path2D('M330 235a70 70 0 1 1 0 1z'));
    for (const [ridge, color] of ['#a3308f', '#5b2bb0', '#27208a'].entries()) {
      pen.beginPath();
      pen.moveTo(0, HEIGHT);
      for (let x = 0; x <= WIDTH; x += 6) {
        const crags = 24 * Math.sin(x / 47 + 4 * ridge) + 8 * Math.sin(x / 17 + ridge);
        pen.lineTo(x, 285 + 52 * ridge + crags);
      }
      pen.lineTo(WIDTH, HEIGHT);
      pen.fillStyle = color;
      pen.fill();
    }
  });
