import { createWorld, type Scene, type World } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { parseScene } from 'fourbeat/scene';
import { steerCamera } from '../playground/camera.ts';
import { Editor } from '../playground/editor.ts';
import { EXAMPLES } from '../playground/examples.ts';
import { share, sharedText } from '../playground/link.ts';
import { editLive } from '../playground/live.ts';
import type { Run, Stage } from '../shell/stage.ts';

const [example] = Object.values(EXAMPLES);

/** The last text that made a world. It keeps running while the editor shows an error. */
let working = example;

export default async function ({ canvas, controls, options }: Stage): Promise<Run> {
  const editor = controls.custom('editor', () => new Editor(sharedText() ?? example));
  const build = async (text: string): Promise<World> => createWorld(parseScene(text), options);

  /** The scene with its defaults, if the text makes a world. */
  async function accepts(text: string): Promise<Scene | undefined> {
    try {
      const trial = await build(text);
      trial.dispose();
      working = text;
      return trial.scene;
    } catch (error) {
      if (text === editor.text) editor.show(error as Error);
      return undefined;
    }
  }
  const load = (text: string): void => {
    editor.text = text;
    apply(false);
  };
  let running: World | undefined;
  async function apply(mayBeLive: boolean): Promise<void> {
    share(editor.text);
    const scene = await accepts(editor.text);
    const isLive = scene && mayBeLive && running?.disposed === false && editLive(running, scene);
    if (scene && !isLive) controls.restart();
  }
  editor.onEdit = () => apply(true);
  window.onhashchange = () => load(sharedText() ?? example);

  if (editor.text !== working) await accepts(editor.text);
  const world = await build(working);
  running = world;
  const renderer = await createRenderer(canvas, world);
  controls.slider(
    'Height of the view',
    { stops: [1, 2, 4, 8, 16, 50, 200, 1000], value: 8 },
    (height) =>
      renderer.set({ view: { center: [0, 0.375 * height], height, width: 1.25 * height } }),
  );
  for (const [name, text] of Object.entries(EXAMPLES)) controls.button(name, () => load(text));
  controls.button('Copy link', () => {
    navigator.clipboard.writeText(share(editor.text)).then(
      () => controls.note('Copied. The link holds the whole scene.'),
      () => controls.note('Copy the address: it holds the whole scene.'),
    );
  });

  const ended = new AbortController();
  steerCamera(canvas, renderer, ended.signal);
  const dispose = () => {
    ended.abort();
    world.dispose();
  };
  return { world, renderer, dispose };
}
