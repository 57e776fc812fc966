/** A group's live particles in order of birth, each as its id, its slot and its views' values. */
export function particlesOf(group) {
  const fields = [
    'x',
    'y',
    'vx',
    'vy',
    'prevX',
    'prevY',
    'radius',
    'mass',
    'angle',
    'spin',
    'color',
    'tag',
  ];
  const present = fields.filter((field) => group[field]);
  const particles = [];
  for (let slot = 0; slot < group.capacity; slot++) {
    if (!group.alive[slot]) continue;
    const particle = { id: group.idAt(slot), slot };
    for (const field of present) particle[field] = group[field][slot];
    particles.push(particle);
  }
  return particles.sort((a, b) => a.id - b.id);
}

/** Copies of some fields of the last tick's events. */
export function eventsOf(world, ...fields) {
  return Array.from({ length: world.events.count }, (_, i) => {
    const event = world.events.at(i);
    return Object.fromEntries(fields.map((field) => [field, event[field]]));
  });
}
