// The first thing that a moving disc meets. In each frame its path is taken to be a straight line
// between where it starts and where it ends in that frame, so no motion of either can tunnel.
import { Collider } from './collider';
import { Frame } from './frame';
import { frameAt } from './frames';
import { hit, line, meet } from './meet';
import { Piece } from './pieces';
import { carriedX, carriedY, pose, poseAt, unturnedX, unturnedY } from './pose';
import { COARSE, FINE } from './tolerance';
import { listNear, openList } from './tree';

export namespace path {
  export let x: f64 = 0;
  export let y: f64 = 0;
  export let toX: f64 = 0;
  export let toY: f64 = 0;
  /** When it starts and ends, as fractions of the tick. */
  export let start: f64 = 0;
  export let end: f64 = 0;
  export let vx: f64 = 0;
  export let vy: f64 = 0;
  /** The seconds over which that velocity presses on what the disc touches. */
  export let pressTime: f64 = 0;
  /** Whether its ends will be rounded to Reals. */
  export let rounds: bool = false;
  /** It meets only colliders with one of these bits for their group, and for their response. */
  export let groups: i32 = 0;
  export let responses: i32 = 0;
  /** It passes colliders with this mark. A search that marks adds 1 to it before and after. */
  export let mark: f64 = 1;
  /** The frame of `hit`. */
  export let frame: Frame = changetype<Frame>(0);
}

/** The least and greatest address of a collider that has been marked. */
export namespace marked {
  export let first: usize = 0;
  export let last: usize = 0;
}

export function mark(collider: Collider): void {
  collider.mark = path.mark;
  marked.first = min(marked.first, changetype<usize>(collider));
  marked.last = max(marked.last, changetype<usize>(collider));
}

/** Whether the path comes within a margin of any of a frame's pieces that have bounds. */
export function nears(frame: Frame, margin: f64): bool {
  const range = frame.range + margin;
  // A NaN, from a path without end, is near everything.
  return !(
    abs(path.x + path.toX - 2 * frame.centerX) > abs(path.toX - path.x) + 2 * range ||
    abs(path.y + path.toY - 2 * frame.centerY) > abs(path.toY - path.y) + 2 * range
  );
}

function enterFrame(frame: Frame): void {
  let x = path.x;
  let y = path.y;
  let toX = path.toX;
  let toY = path.toY;
  let vx = path.vx;
  let vy = path.vy;
  let sizeX = abs(x);
  let sizeY = abs(y);
  if (frame.collider) {
    poseAt(frame, path.start);
    x = unturnedX(path.x - pose.x, path.y - pose.y);
    y = unturnedY(path.x - pose.x, path.y - pose.y);
    poseAt(frame, path.end);
    toX = unturnedX(path.toX - pose.x, path.toY - pose.y);
    toY = unturnedY(path.toX - pose.x, path.toY - pose.y);
    const relativeX = vx - carriedX(frame, x, y);
    const relativeY = vy - carriedY(frame, x, y);
    vx = unturnedX(relativeX, relativeY);
    vy = unturnedY(relativeX, relativeY);
    sizeX = sizeY = sizeX + sizeY + abs(frame.moveX) + abs(frame.moveY);
  }
  line.x = x;
  line.y = y;
  line.dx = toX - x;
  line.dy = toY - y;
  line.urgeX = vx * path.pressTime;
  line.urgeY = vy * path.pressTime;
  const length = abs(line.dx) + abs(line.dy);
  // A disc that ends near a piece with bounds has not gone far past the frame's extent.
  const travel = min(length, frame.extent);
  const blur = path.rounds ? COARSE : 0;
  line.blurX = blur * (sizeX + travel);
  line.blurY = blur * (sizeY + travel);
  line.error = FINE * (sizeX + sizeY + abs(x) + abs(y) + (path.rounds ? length : travel));
}

/**
 * Sweeps `path` through the first `frameCount` frames but one, and returns whether it hits anything.
 * With `marksAll`, it marks every collider that it meets.
 */
export function sweep(frameCount: i32, skipped: Frame | null, marksAll: bool): bool {
  let first: f64 = Infinity;
  hit.order = first;
  for (let f = 0; f < frameCount; f++) {
    const frame = frameAt(f);
    if (frame === skipped || !(frame.groups & path.groups)) continue;
    if (f && frame.first === frame.bounded && !nears(frame, line.radius)) continue;
    enterFrame(frame);
    const list = openList();
    let end = list;
    if (frame.root) {
      const reach = line.radius + 3 * (line.blurX + line.blurY + line.error);
      end = listNear(frame.root, list, line.x, line.y, line.dx, line.dy, reach);
    }
    for (let entry = frame.first; entry < frame.bounded; entry += 4, end += 4) {
      store<usize>(end, load<usize>(entry));
    }
    for (let entry = list; entry < end; entry += 4) {
      const piece = load<Piece>(entry);
      const collider: Collider = piece.collider;
      const meets = collider.group & path.groups && (path.responses >> collider.response) & 1;
      if (!meets || collider.mark === path.mark) continue;
      meet(piece, frame.root, end);
      if (!marksAll || hit.order === Infinity) continue;
      mark(collider);
      hit.order = Infinity;
    }
    if (hit.order < first) path.frame = frame;
    first = hit.order;
  }
  return first < Infinity;
}
