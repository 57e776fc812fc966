// What a page shows, whichever library drew it. Set SCREENSHOTS to a folder to keep the pictures.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';

export const VIEWPORT = { width: 800, height: 450 };

/** Runs in the page: the share of pixels, below the heading, that differ between two PNGs. */
async function shareChanged(...pictures) {
  const [a, b] = await Promise.all(
    pictures.map(async (base64) => {
      const image = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return new Uint32Array(context.getImageData(0, 50, image.width, 400).data.buffer);
    }),
  );
  return a.filter((pixel, i) => pixel !== b[i]).length / a.length;
}

/** Waits until a hundredth of the picture has changed three times running, which loading alone does not do. */
export async function seeMotion(page, name) {
  const shoot = () => page.screenshot({ encoding: 'base64', optimizeForSpeed: true });
  let last = await shoot();
  let changes = 0;
  await vi.waitUntil(
    async () => {
      if (page.errors.length > 0) throw new Error(page.errors.join('\n'));
      const before = last;
      last = await shoot();
      changes = (await page.evaluate(shareChanged, before, last)) > 0.01 ? changes + 1 : 0;
      return changes === 3;
    },
    { timeout: 90_000 },
  );
  const folder = process.env.SCREENSHOTS;
  if (folder) writeFileSync(join(folder, `${name}.png`), last, 'base64');
}

/** Runs in the page: how many different callbacks ask for a frame. */
export async function countLoops() {
  const request = requestAnimationFrame;
  const callbacks = new Set();
  globalThis.requestAnimationFrame = (callback) => callbacks.add(callback) && request(callback);
  for (let frame = 0; frame < 3; frame++) await new Promise(request);
  globalThis.requestAnimationFrame = request;
  return callbacks.size;
}
