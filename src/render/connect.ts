import { LINKS } from './defaults.ts';
import type { Frame } from './frame.ts';
import type { ConnectLook } from './options.ts';
import { Pass } from './pass.ts';
import { createViews, type GroupSource, slotsOf } from './source.ts';

/** A particle is joined to at most this many in earlier slots, so that a clump cannot stall a frame. */
const MOST_LINES_EACH = 64;

export interface ConnectPainter {
  readonly lines: Pass;
  set(look: ConnectLook): void;
  update(): void;
}

/**
 * Joins particles that are near each other where they are drawn. It has a grid of its own, as a source
 * need not be a world. Space is tiled with copies of the grid, and each cell is a linked list.
 */
export function createConnectPainter(group: GroupSource, frame: Frame): ConnectPainter {
  const slots = slotsOf(group);
  /** The grid's side is 2 to this power, and at least 4, so that the nine cells round one are distinct. */
  const bits = Math.max(2, Math.ceil(Math.log2(slots + 1) / 2));
  const mask = (1 << bits) - 1;
  const heads = new Int32Array(1 << (2 * bits));
  const next = new Int32Array(slots);
  const [drawnX, drawnY] = [new Float64Array(slots), new Float64Array(slots)];
  let line = createViews(group.x, 1024);
  const lines = new Pass(line, 'lines');
  let distance = 1;

  function set(look: ConnectLook): void {
    const { color = LINKS.line, opacity = 1, width = 1 } = look;
    distance = look.distance;
    // A line is drawn as a second's streak, so its speed is its length.
    const fading = { speed: [0, distance], values: [opacity, 0] } as const;
    lines.setLook({ color, opacity: fading, pointSize: width, streak: 1 });
  }

  function makeRoom(): void {
    const old = line;
    lines.group = line = createViews(group.x, 2 * old.x.length);
    for (const name of ['x', 'y', 'vx', 'vy'] as const) line[name].set(old[name]);
  }

  /** Joins a particle to those listed in a cell, until there are `most` lines in all. */
  function joinCell(slot: number, cell: number, most: number): void {
    for (let other = heads[cell]; other >= 0 && lines.count < most; other = next[other]) {
      const dx = drawnX[slot] - drawnX[other];
      const dy = drawnY[slot] - drawnY[other];
      if (!(dx * dx + dy * dy < distance * distance)) continue;
      const i = lines.count++;
      line.x[i] = drawnX[slot];
      line.y[i] = drawnY[slot];
      line.vx[i] = dx;
      line.vy[i] = dy;
    }
  }

  function update(): void {
    const { x, y, prevX, prevY, alive } = group;
    heads.fill(-1);
    lines.count = 0;
    for (let slot = 0; slot < slots; slot++) {
      if (alive && !alive[slot]) continue;
      drawnX[slot] = prevX[slot] + (x[slot] - prevX[slot]) * frame.alpha;
      drawnY[slot] = prevY[slot] + (y[slot] - prevY[slot]) * frame.alpha;
      if (!Number.isFinite(drawnX[slot] + drawnY[slot])) continue;
      const column = Math.floor(drawnX[slot] / distance) & mask;
      const row = Math.floor(drawnY[slot] / distance) & mask;
      const own = (row << bits) | column;
      const most = lines.count + MOST_LINES_EACH;
      if (most > line.x.length) makeRoom();
      joinCell(slot, own, most);
      for (let v = row - 1; v <= row + 1; v++) {
        for (let u = column - 1; u <= column + 1; u++) {
          const cell = ((v & mask) << bits) | (u & mask);
          if (cell !== own) joinCell(slot, cell, most);
        }
      }
      next[slot] = heads[own];
      heads[own] = slot;
    }
  }

  return { lines, set, update };
}
