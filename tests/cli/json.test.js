import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/cli/json.ts';

const parse = (text) => parseJson(new TextEncoder().encode(text));

test.each([
  ['{\r\n  "dt": 1,\r\n}', 'line 2, column 10: JSON allows no comma before "}"'],
  ['{\n  "dt": 1\n  "seed": 2\n}', 'line 3, column 3: expected "," or "}"'],
  ['\ufeff{ dt: 1 }', 'line 1, column 3: expected a key in double quotes, but found "dt"'],
  [
    '{\n  // slow\n}',
    'line 2, column 3: expected a key in double quotes, but found "/"; JSON has no comments',
  ],
  ['{ “dt”: 1 }', 'straight double quotes'],
  ['{ "dt": .5 }', 'line 1, column 9: expected a value, but found ".5"'],
  [
    '{ "dt": 1/60 }',
    'line 1, column 10: expected "," or "}", but found "/"; JSON has no comments or arithmetic',
  ],
  ['{ "dt": 1, "dt": 2 }', 'line 1, column 12: the key "dt" appears twice'],
  ['{ "gravity": [0, ', 'line 1, column 18: expected a value, but the file ends'],
  ['{} {}', 'line 1, column 4: expected the end of the file'],
  ['', 'line 1, column 1: expected a value, but the file ends'],
  ['['.repeat(100_000), 'nested over 64 deep'],
])('a syntax error names its place (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('UTF-16 of either byte order is read, and another encoding is named as the cause', () => {
  const utf16 = Buffer.from('\ufeff{ "é": 1 }', 'utf16le');
  expect(parseJson(utf16)).toEqual({ é: 1 });
  expect(parseJson(utf16.swap16())).toEqual({ é: 1 });
  expect(() => parseJson(Buffer.from('{ "é": 1 }', 'latin1'))).toThrow('save it as UTF-8');
});

test('edited JSON is accepted exactly when JSON.parse accepts it, repeated keys apart', () => {
  const insertion = fc.constantFrom('', ...',:"[]{}\\-.e0 \n');
  const property = fc.property(fc.json(), fc.nat(), fc.nat(1), insertion, (json, at, cut, char) => {
    const text = json.slice(0, at % json.length) + char + json.slice((at % json.length) + cut);
    let expected;
    try {
      expected = JSON.parse(text);
    } catch {
      expect(() => parse(text)).toThrow(/^line \d+, column \d+/);
      return;
    }
    expect(parse(text)).toEqual(expected);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
