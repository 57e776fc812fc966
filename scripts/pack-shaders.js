// Turns src/render/shaders into a module of short strings. A user's minifier cannot look inside them.
import { readdirSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

const FOLDER = 'src/render/shaders';
const NAME = /(?<![\w.])[A-Za-z]\w*/g;
/** A name after a type, or after a comma and before `=`, unless the line is a uniform's. */
const DECLARED =
  /(?<!uniform .*)(?:\b(?:float|u?int|bool|vec\d|define) (\w{2,})|, (\w{2,}) =[^=])/g;

/** `layout` is the rasteriser's, as describe-layout.js writes it. Each file becomes an export. */
export async function packShaders(layout) {
  const { code } = transformSync(layout, { loader: 'ts' });
  const known = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const files = readdirSync(FOLDER).sort();
  const sources = files.map((file) =>
    readFileSync(`${FOLDER}/${file}`, 'utf8')
      .replace(/\/\/.*/g, '')
      .replace(/\b([A-Z]\w+)\.(\w+)/g, (text, owner, key) => known[owner][key] ?? text)
      .replace(NAME, (name) =>
        name in known.Brush ? `brush[${known.Brush[name]}]` : (known[name] ?? name),
      ),
  );
  const declared = [
    ...new Set([...sources.join('\n').matchAll(DECLARED)].map((match) => match[1] ?? match[2])),
  ];
  // Capitals, since no name that is left has one first.
  const shorten = (name) => {
    const index = declared.indexOf(name);
    return index < 0
      ? name
      : String.fromCharCode(65 + (index % 26)) + (Math.floor(index / 26) || '');
  };
  const squeeze = (line) =>
    line.startsWith('#') ? `\n${line}\n` : line.trim().replace(/ ?([^\w\s.]) ?/g, '$1');
  const exports = files.map((file, i) => {
    const text = sources[i].replace(NAME, shorten).split(/\r?\n/).map(squeeze).join('');
    return `export const ${file.replace(/\.(\w)/, (_, first) => first.toUpperCase())} = ${JSON.stringify(text)};\n`;
  });
  return exports.join('');
}
