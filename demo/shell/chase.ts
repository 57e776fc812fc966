import type { Collider } from 'fourbeat';

/** Glides a collider toward a point, by at most `reach` in this tick. Every engine gives the same bits. */
export function chase(collider: Collider, x: number, y: number, reach: number): void {
  const [dx, dy] = [x - collider.x, y - collider.y];
  const share = Math.min(0.3, reach / Math.sqrt(dx * dx + dy * dy));
  collider.moveTo(collider.x + share * dx, collider.y + share * dy);
}
