// Mobile colliders take their whole step first. Particles are then swept against that motion.
import { world } from '../memory/world';
import { Collider, Glide } from './collider';
import { frameAt, frames, poseFrames, refreshFrames } from './frames';

function glide(collider: Collider): void {
  let x = collider.x + collider.velocityX * world.dt;
  let y = collider.y + collider.velocityY * world.dt;
  let turned = collider.turned + collider.spin * world.dt;
  if (collider.glide) {
    x = collider.toX;
    y = collider.toY;
  }
  if (collider.glide === Glide.pose) {
    const laps = nearest((collider.toTurned - collider.turned) / (2 * Math.PI));
    turned = collider.toTurned;
    // The shorter way round starts from the same direction, by another name.
    collider.turned += laps * 2 * Math.PI;
  }
  collider.glide = Glide.none;
  if (!isFinite(collider.turned)) collider.turned = turned;
  collider.prevX = collider.x;
  collider.prevY = collider.y;
  collider.prevTurned = collider.turned;
  if (!isFinite(x + y + turned)) return;
  collider.x = x;
  collider.y = y;
  collider.turned = turned;
}

export function moveColliders(): void {
  refreshFrames();
  for (let f = 1; f < frames.count; f++) glide(changetype<Collider>(frameAt(f).collider));
  poseFrames();
}
