import { withDefaults } from './defaults.ts';
import type { Look } from './options.ts';
import { type Frame, Pass } from './pass.ts';
import { type GroupSource, slotsOf } from './source.ts';

/** The passes that draw one group. */
export class GroupPainter {
  passes: Pass[] = [];
  order = 0;
  private look: Look = {};
  private readonly particles: Pass;

  constructor(private readonly group: GroupSource) {
    this.particles = new Pass(group);
    this.set({});
  }

  set(changes: Look): void {
    this.look = { ...this.look, ...changes };
    const look = withDefaults(this.group, this.look);
    this.order = look.order ?? 0;
    this.particles.setLook(look);
    this.passes = look.shape === 'none' ? [] : [this.particles];
  }

  prepare(frame: Frame): void {
    this.particles.count = slotsOf(this.group);
    for (let i = 0; i < this.passes.length; i++) this.passes[i].aim(frame);
  }
}
