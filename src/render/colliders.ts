import type { ColliderLook } from './options.ts';
import type { Frame } from './pass.ts';
import type { Context } from './screen.ts';
import type { ColliderSource, RenderSource } from './source.ts';

export class ColliderPainter {
  private readonly planes = new WeakMap<ColliderSource, number[]>();

  draw(source: RenderSource, look: Required<ColliderLook>, frame: Frame, context: Context): void {
    for (let i = 0; i < (source.colliderCount ?? 0); i++) {
      const collider = source.colliderAt?.(i) as ColliderSource;
      if (!this.planes.has(collider)) {
        const { point, normal } = collider.get();
        this.planes.set(collider, point && normal ? [...point, ...normal] : []);
      }
      const plane = this.planes.get(collider) as number[];
      if (plane.length === 0) continue;
      const x = (plane[0] - frame.centerX) * frame.scaleX + frame.originX;
      const y = (plane[1] - frame.centerY) * frame.scaleY + frame.originY;
      const ny = plane[3] * Math.sign(frame.scaleY);
      context.setTransform(-ny, plane[2], -plane[2], -ny, x, y);
      context.fillStyle = look.fill;
      context.fillRect(-1e5, 0, 2e5, 1e5);
      context.fillStyle = look.color;
      context.fillRect(-1e5, 0, 2e5, look.width * frame.ratio);
    }
  }
}
