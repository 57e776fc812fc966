import type { Body, Vector, World } from 'fourbeat';

export type Material = 'skin' | 'shirt' | 'trousers';

interface Limb {
  /** The ends of its bone, in metres from between the feet. It is hinged to its parent at `from`. */
  from: Vector;
  to: Vector;
  radius: number;
  wears: Material;
  /** The index of the limb that it hangs on, and how far it can turn from this pose, in radians. */
  parent?: number;
  range?: Vector;
}

/** A figure seen from the front: the trunk and head, and then each side's arm and leg. */
const LIMBS: Limb[] = [
  { from: [0, 0.95], to: [0, 1.05], radius: 0.15, wears: 'trousers' },
  { from: [0, 1.17], to: [0, 1.36], radius: 0.16, wears: 'shirt', parent: 0, range: [-0.5, 0.5] },
  { from: [0, 1.64], to: [0, 1.7], radius: 0.125, wears: 'skin', parent: 1, range: [-0.6, 0.6] },
  ...[-1, 1].flatMap((side, i): Limb[] => {
    const at = (x: number, y: number): Vector => [side * x, y];
    const turns = (least: number, most: number): Vector =>
      side > 0 ? [least, most] : [-most, -least];
    const arm = 3 + 4 * i;
    return [
      {
        from: at(0.19, 1.42),
        to: at(0.48, 1.42),
        radius: 0.06,
        wears: 'shirt',
        parent: 1,
        range: turns(-1.4, 1.4),
      },
      {
        from: at(0.48, 1.42),
        to: at(0.8, 1.42),
        radius: 0.05,
        wears: 'skin',
        parent: arm,
        range: turns(-0.1, 2.3),
      },
      {
        from: at(0.08, 0.9),
        to: at(0.13, 0.5),
        radius: 0.08,
        wears: 'trousers',
        parent: 0,
        range: turns(-0.3, 1.4),
      },
      {
        from: at(0.13, 0.5),
        to: at(0.16, 0.07),
        radius: 0.065,
        wears: 'trousers',
        parent: arm + 2,
        range: turns(-2.2, 0.05),
      },
    ];
  }),
];

/** The friction of a joint, in N m, without which a limb would swing for ever. */
const JOINT_FRICTION = 1.5;

export const LIMB_COUNT = LIMBS.length;

/** Adds eleven capsules on ten hinges, and returns them with what each wears. Limbs of one `family` pass each other. */
export function addRagdoll(
  world: Pick<World, 'addBody' | 'addJoint'>,
  family: number,
  position: Vector,
  velocity: Vector,
): Map<Body, Material> {
  const bodies: Body[] = [];
  for (const { from, to, radius, parent, range } of LIMBS) {
    const shapes = [{ shape: 'capsule', a: from, b: to, radius }] as const;
    const body = world.addBody({ shapes, position, velocity, family, density: 80, friction: 0.6 });
    bodies.push(body);
    if (parent === undefined || !range) continue;
    const anchor: Vector = [position[0] + from[0], position[1] + from[1]];
    const motor = { maxTorque: JOINT_FRICTION };
    world.addJoint({ kind: 'hinge', a: body.id, b: bodies[parent].id, anchor, range, motor });
  }
  return new Map(bodies.map((body, i) => [body, LIMBS[i].wears]));
}
