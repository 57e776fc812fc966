import { Response, Shape } from '../generated/layout.ts';
import type { Collider } from '../handles/collider.ts';
import { COLLIDERS } from './defaults.ts';
import { cornersOf, Figure, UNDER_PLANE } from './figure.ts';
import type { Frame } from './frame.ts';
import { placeStrokes } from './mesh.ts';
import type { ColliderLook } from './options.ts';
import { Pass } from './pass.ts';
import type { Context } from './screen.ts';
import { edit } from './settings.ts';
import { createViews, type RenderSource } from './source.ts';

interface ColliderPainter {
  readonly outlines: Pass;
  set(changes: ColliderLook | false): void;
  prepare(): void;
  fill(context: Context): void;
}

/**
 * Draws the edges of all colliders as one pass, because a 2D context takes many frames' time to
 * stroke ten thousand. The context only fills: once for all that are still, and once for each other.
 */
export function createColliderPainter(source: RenderSource, frame: Frame): ColliderPainter {
  let views = createViews(new Float64Array(), 0, 'radius');
  let look = COLLIDERS;
  let shown = true;
  let figures: Figure[] = [];
  let pool: Collider['pool'] | undefined;
  let revision = -1;

  const outlines = new Pass(views, 'outlines');
  set({});

  function set(changes: ColliderLook | false): void {
    look = { ...COLLIDERS, ...edit<ColliderLook>(look, changes) };
    shown = !!changes;
    outlines.setLook({ color: look.color, pointSize: look.width, streak: 1 });
  }

  /** Reads the records themselves, since a handle and a definition for each would cost far more. */
  function trace(pool: Collider['pool']): void {
    const { count, engine } = pool;
    engine.compact();
    const still = new Figure(-1);
    const everyGroup = 2 ** engine.scope.groups.length - 1;
    figures = [still];
    for (let index = 0; index < count; index++) {
      const record = pool.recordAt(index);
      const { shape, radius, container, originX, originY } = record;
      const alone = record.mobile || container || shape === Shape.plane;
      const figure = alone ? new Figure(index) : still;
      if (alone) figures.push(figure);
      else if (!still.edges.length) [still.x, still.y] = [record.x, record.y];

      const [x, y, turn] = alone
        ? [0, 0, 0]
        : [record.x - still.x, record.y - still.y, record.turned];
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      let points = cornersOf(record, pool.shapeData.of(record));
      for (let i = 0; i < points.length; i += 2) {
        const dx = points[i] - originX;
        const dy = points[i + 1] - originY;
        points[i] = x + dx * cos - dy * sin;
        points[i + 1] = y + dx * sin + dy * cos;
      }
      if (shape === Shape.plane) points = UNDER_PLANE;
      const line = shape === Shape.segment || shape === Shape.chain;
      figure.outline(points, radius, line ? !!record.closed : !radius);
      // What some particles pass through is left open, so that they can be seen in it.
      const stopsAll = record.response !== Response.sense && !(everyGroup & ~record.group);
      if (stopsAll && !line) figure.fill(points, radius, !!container);
    }
    const edges = figures.reduce((sum, figure) => sum + figure.edges.length / 5, 0);
    if (edges > views.x.length) views = createViews(views.x, 2 * edges, 'radius');
    outlines.group = views;
  }

  function pose(figure: Figure, pool: Collider['pool']): void {
    const { alpha } = frame;
    const record = pool.recordAt(figure.follows);
    const angle = record.prevTurned + (record.turned - record.prevTurned) * alpha;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    figure.x = record.prevX + (record.x - record.prevX) * alpha;
    figure.y = record.prevY + (record.y - record.prevY) * alpha;
    figure.cos = cos;
    figure.sin = sin;
    if (record.shape !== Shape.plane) return;

    const { bX, bY } = record;
    const length = Math.sqrt(bX * bX + bY * bY);
    const normalX = (bX * cos - bY * sin) / length;
    const normalY = (bX * sin + bY * cos) / length;
    const offset = ((record.aX - record.originX) * bX + (record.aY - record.originY) * bY) / length;
    const behind = (figure.x - frame.centerX) * normalX + (figure.y - frame.centerY) * normalY;
    const sight = (frame.width + frame.height) / frame.scaleX;
    const depth = Math.max(-sight, Math.min(sight, behind + offset));
    figure.x = frame.centerX + normalX * depth;
    figure.y = frame.centerY + normalY * depth;
    figure.cos = 3 * sight * normalY;
    figure.sin = -3 * sight * normalX;
  }

  function prepare(): void {
    if (source.colliderCount) pool ??= source.colliderAt?.(0).pool;
    outlines.count = 0;
    if (!shown || !pool) return;
    if (pool.revision !== revision) trace(pool);
    revision = pool.revision;

    let i = 0;
    for (let f = 0; f < figures.length; f++) {
      const figure = figures[f];
      if (figure.follows >= 0) pose(figure, pool);
      placeStrokes(views, i, figure.edges, figure);
      i += figure.edges.length / 5;
    }
    outlines.count = i;
  }

  function fill(context: Context): void {
    const { centerX, centerY, scaleX, scaleY, originX, originY } = frame;
    context.fillStyle = look.fill;
    for (let f = 0; shown && f < figures.length; f++) {
      const { path, x, y, cos, sin } = figures[f];
      if (!path) continue;
      const left = (x - centerX) * scaleX + originX;
      const top = (y - centerY) * scaleY + originY;
      context.setTransform(cos * scaleX, sin * scaleY, -sin * scaleX, cos * scaleY, left, top);
      context.fill(path);
    }
  }

  return { outlines, set, prepare, fill };
}
