import { Brush } from '../generated/raster-layout.ts';
import { poseParticles } from './bodies.ts';
import { withDefaults } from './defaults.ts';
import { LinkPainter } from './links.ts';
import type { Look } from './options.ts';
import { type Frame, Pass } from './pass.ts';
import { edit } from './settings.ts';
import { type GroupSource, slotsOf } from './source.ts';

/** The passes that draw one group: its sheets, its links, and then its particles. */
export class GroupPainter {
  passes: Pass[] = [];
  order = 0;
  #look: Look = {};
  /** Every group is placed before any is prepared, since a link may end on another's body. */
  readonly place: (() => void) | undefined;
  readonly #links: LinkPainter | undefined;
  readonly #particles: Pass;
  readonly #group: GroupSource;

  /** `drawn` collects each group's places as they are drawn, in name order. */
  constructor(group: GroupSource, frame: Frame, drawn: GroupSource[]) {
    this.#group = group;
    const posed = group.bodies?.poses.length
      ? poseParticles(group, group.bodies, frame)
      : undefined;
    this.place = posed?.update;
    const placed = posed?.source ?? group;
    drawn.push(placed);
    this.#links = group.links?.a.length
      ? new LinkPainter(placed, group.links, frame, drawn)
      : undefined;
    this.#particles = new Pass(this.#links ? { ...placed, alive: this.#links.visible } : placed);
    this.#particles.count = slotsOf(group);
    this.set({});
  }

  set(changes: Look): void {
    const links = this.#links;
    const particles = this.#particles;
    const before = this.#look.links || {};
    this.#look = edit(this.#look, changes);
    if (changes.links) this.#look.links = edit(before, changes.links);
    const look = withDefaults(this.#group, this.#look);
    this.order = look.order ?? 0;
    particles.setLook(look);
    const color = typeof this.#look.color === 'string' ? this.#look.color : undefined;
    links?.set(look.links === false ? { fill: false } : { color, ...look.links });
    this.passes = links && look.links !== false ? [links.sheets, links.lines] : [];
    if (look.shape !== 'none') this.passes.push(particles);
  }

  prepare(): void {
    this.#links?.update();
    if (this.#look.radius !== undefined) return;
    this.#particles.brush[Brush.Radius] = this.#group.baseRadius || 0;
  }
}
