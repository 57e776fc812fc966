import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const DOCS = readdirSync(new URL('docs', ROOT))
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file}`);

const proseOf = (url) => readFileSync(url, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

const linksOf = (url) =>
  Array.from(proseOf(url).matchAll(/(?:\]\(|src=")(?!https?:)([^)"]+)/g), ([, link]) => link);

const anchorsOf = (url) =>
  Array.from(
    proseOf(url).matchAll(/^#+ (.*)/gm),
    ([, title]) =>
      `#${title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );

test.each(['README.md', 'bench/README.md', 'examples/README.md', ...DOCS])(
  'every link in %s leads to a file, or to a heading of one',
  (page) => {
    const url = new URL(page, ROOT);
    const broken = linksOf(url).filter((link) => {
      const target = new URL(link, url);
      return !existsSync(target) || (target.hash && !anchorsOf(target).includes(target.hash));
    });
    expect(broken).toEqual([]);
  },
);

test('the README links to every page of the manual', () => {
  expect(linksOf(new URL('README.md', ROOT))).toEqual(expect.arrayContaining(DOCS));
});
