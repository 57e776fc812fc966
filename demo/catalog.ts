export interface Entry {
  /** As in `?scene=NAME`, and the name of its file in scenes/. */
  name: string;
  /** A word for the index. */
  caption: string;
  title: string;
  blurb: string;
  /** What the pointer does. */
  hint?: string;
  /** More files for the source panel. */
  alsoShows?: string[];
}

/** Every scene, in the order of the index. The first is the opening page. */
export const CATALOG: Entry[] = [
  {
    name: 'sparks',
    caption: 'Sparks',
    title: 'A million sparks',
    blurb:
      'Each one is born, falls, bounces and dies in WebAssembly SIMD. Hand the same sparks to a tuned JavaScript loop and watch the tick time.',
    hint: 'Point to lean the fountain',
    alsoShows: ['scenes/sparks-baseline.ts'],
  },
  {
    name: 'instability',
    caption: 'Instability',
    title: 'See instability happen',
    blurb:
      'The engine computes every curve: the bold one with your step, and the faint truth with a step of half a millisecond.',
  },
  {
    name: 'timestep',
    caption: 'Timestep',
    title: 'Fix your timestep',
    blurb:
      'One jump on four displays, with a dot for each frame. Step by the frame’s length, and the monitor decides who reaches the ledge. Step by a fixed tick, and everyone makes the same jump.',
  },
  {
    name: 'playground',
    caption: 'Playground',
    title: 'Playground',
    blurb: 'A scene is plain JSON. Edit it and it runs at once; the address holds your copy.',
    hint: 'Drag to pan, scroll to zoom',
  },
];
