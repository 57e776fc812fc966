// Turns src/render/shaders into a module of short strings. A user's minifier cannot look inside them.
import { readdirSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

const FOLDER = 'src/render/shaders';
const NAME = /(?<![\w.])[A-Za-z]\w*/g;
/** A name after a type, or after a comma and before `=`. The host looks uniforms up by name. */
const DECLARED = /(?<!uniform .*)(?:\b(?:float|u?int|bool|vec\d|define) (\w+)|, (\w+) =[^=])/g;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];

const declaredIn = (text) => [...text.matchAll(DECLARED)].map((match) => match[1] ?? match[2]);

/** A directive keeps its line, and the space that tells a macro's name from its text. */
const squeeze = (line) =>
  line.replace(/^(#define \S+ )?(.*)/, (_, directive, code) => {
    const tight = code.trim().replace(/ ?([^\w\s.]) ?/g, '$1');
    return directive ? `\n${directive}${tight}\n` : tight;
  });

/** `layout` is the rasteriser's, as describe-layout.js writes it. Each file becomes an export. */
export async function packShaders(layout) {
  const { code } = transformSync(layout, { loader: 'ts' });
  const known = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const resolve = (name) => (name in known.Brush ? `brush[${known.Brush[name]}]` : known[name]);
  const read = (file) =>
    readFileSync(`${FOLDER}/${file}`, 'utf8')
      .replace(/\/\/.*/g, '')
      .replace(/\b([A-Z]\w+)\.(\w+)/g, (text, owner, key) => known[owner][key] ?? text)
      .replace(NAME, (name) => resolve(name) ?? name);

  // What shaders share is renamed alike in all. The rest of the letters serve each one afresh.
  const shared = declaredIn(read('common.glsl') + read('particle.frag').match(/^flat in .*/gm));
  const pack = (file) => {
    const names = [...new Set([...shared, ...declaredIn(read(file))])];
    const shorten = (name) => {
      const index = names.indexOf(name);
      return index < 0 ? name : LETTERS[index % 52] + (Math.floor(index / 52) || '');
    };
    const text = read(file).replace(NAME, shorten).split(/\r?\n/).map(squeeze).join('');
    const name = file.replace(/\.(\w)/, (_, first) => first.toUpperCase());
    return `export const ${name} = ${JSON.stringify(text)};\n`;
  };
  return readdirSync(FOLDER).sort().map(pack).join('');
}
