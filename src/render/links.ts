import { LinkKind } from '../generated/layout.ts';
import { LINKS } from './defaults.ts';
import type { Frame } from './frame.ts';
import type { LinkLook } from './options.ts';
import { Pass } from './pass.ts';
import { createViews, type GroupSource, type LinkSource, slotsOf } from './source.ts';

const { row: ROW, column: COLUMN, brace: BRACE, outline: OUTLINE } = LinkKind;

// A particle's links to each side, as places in `sides`.
enum Side {
  Right,
  Down,
  Left,
  Up,
  Round,
  Count,
}

interface LinkPainter {
  readonly visible: Uint8Array;
  readonly lines: Pass;
  readonly sheets: Pass;
  set(look: LinkLook): void;
  update(): void;
}

/** Turns a group's links into lines, and its cloth and blobs into triangles. */
export function createLinkPainter(
  group: GroupSource,
  links: LinkSource,
  frame: Frame,
  /** Every group in name order, as a link may end in another. */
  groups: GroupSource[],
): LinkPainter {
  let fill = true;
  /** The interpolated places of up to three particles, as x and y. */
  const corners = new Float64Array(6);

  const { a, b, kind, length, groupB } = links;
  const room = a.length;
  const line = createViews(group.x, room);
  const sheet = {
    ...createViews(group.x, room, 'angle', 'spin'),
    color: new Uint32Array(room),
  };
  const lines = new Pass(line, 'lines');
  const sheets = new Pass(sheet, 'triangles');
  /** The group's `alive`, less the particles that a sheet of cloth stands for. */
  const visible = new Uint8Array(slotsOf(group));
  const sides = new Int32Array(Side.Count * slotsOf(group));

  function set(look: LinkLook): void {
    const { color, width = LINKS.width } = look;
    fill = look.fill !== false;
    lines.setLook({ color: color ?? LINKS.line, pointSize: width, streak: 1 });
    sheets.setLook({ color: color ?? (group.color ? '#fff' : LINKS.sheet) });
  }

  function update(): void {
    const { count } = links;
    if (group.alive) visible.set(group.alive);
    else visible.fill(1);
    lines.count = 0;
    sheets.count = 0;
    sides.fill(-1);
    for (let link = 0; fill && link < count; link++) {
      if (kind[link] === OUTLINE) sides[a[link] * Side.Count + Side.Round] = link;
      if (kind[link] !== ROW && kind[link] !== COLUMN) continue;
      sides[a[link] * Side.Count + (kind[link] === ROW ? Side.Right : Side.Down)] = link;
      sides[b[link] * Side.Count + (kind[link] === ROW ? Side.Left : Side.Up)] = link;
      visible[a[link]] = 0;
      visible[b[link]] = 0;
    }

    for (let link = 0; link < count; link++) {
      const row = kind[link] === ROW;
      // Each square of cloth is two triangles, and each lasts while its two links do.
      const first = sides[a[link] * Side.Count + (row ? Side.Down : Side.Right)];
      const second = sides[b[link] * Side.Count + (row ? Side.Up : Side.Left)];
      if (row && first >= 0) addCloth(link, first, a, b);
      if (row && second >= 0) addCloth(link, second, b, a);
      if (kind[link] === OUTLINE) addBlob(a[link]);
      const covered = (row || kind[link] === COLUMN) && (first >= 0 || second >= 0);
      if (!covered && kind[link] !== BRACE) addLine(link);
    }
  }

  function locate(corner: number, { x, y, prevX, prevY }: GroupSource, slot: number): void {
    corners[2 * corner] = prevX[slot] + (x[slot] - prevX[slot]) * frame.alpha;
    corners[2 * corner + 1] = prevY[slot] + (y[slot] - prevY[slot]) * frame.alpha;
  }

  function addLine(link: number): void {
    locate(0, group, a[link]);
    locate(1, groups[groupB[link]], b[link]);
    const i = lines.count++;
    line.x[i] = corners[0];
    line.y[i] = corners[1];
    line.vx[i] = corners[0] - corners[2];
    line.vy[i] = corners[1] - corners[3];
  }

  function addTriangle(color: number): number {
    const i = sheets.count++;
    sheet.x[i] = corners[0];
    sheet.y[i] = corners[1];
    sheet.vx[i] = corners[2] - corners[0];
    sheet.vy[i] = corners[3] - corners[1];
    sheet.angle[i] = corners[4] - corners[0];
    sheet.spin[i] = corners[5] - corners[1];
    sheet.color[i] = color;
    return i;
  }

  /** Cloth that covers less than its rest area is turning away from the viewer, so it is darker. */
  function addCloth(row: number, column: number, near: Int32Array, far: Int32Array): void {
    locate(0, group, near[row]);
    locate(1, group, far[row]);
    locate(2, group, far[column]);
    const i = addTriangle(0);
    const area = Math.abs(sheet.vx[i] * sheet.spin[i] - sheet.vy[i] * sheet.angle[i]);
    const facing = Math.min(1, area / (length[row] * length[column]));
    const light = (100 + 156 * facing * facing) | 0;
    const tint = group.color ? group.color[near[row]] | 0 : -1;
    const redAndBlue = Math.imul((tint >>> 8) & 0xff00ff, light) & 0xff00ff00;
    sheet.color[i] = redAndBlue | (((((tint >>> 16) & 255) * light) >> 8) << 16) | (tint & 255);
  }

  /** A fan from the middle of a ring. Each ring is drawn once, and a burst one not at all. */
  function addBlob(start: number): void {
    let x = 0;
    let y = 0;
    let count = 0;
    let slot = start;
    do {
      if (sides[slot * Side.Count + Side.Round] < 0 || count > b.length) return;
      locate(0, group, slot);
      x += corners[0];
      y += corners[1];
      count++;
      slot = b[sides[slot * Side.Count + Side.Round]];
    } while (slot !== start);
    corners[0] = x / count;
    corners[1] = y / count;
    for (; count > 0; count--) {
      const next = b[sides[slot * Side.Count + Side.Round]];
      sides[slot * Side.Count + Side.Round] = -1;
      locate(1, group, slot);
      locate(2, group, next);
      addTriangle(group.color ? group.color[start] | 0 : -1);
      slot = next;
    }
  }

  return { visible, lines, sheets, set, update };
}
