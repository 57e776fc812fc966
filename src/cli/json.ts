// JSON.parse does the parsing. It does not say on which line it failed, and of two equal keys it
// silently keeps the last, which would let the order of keys change a result. So a scan comes first.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

const SPACE = /[ \t\r\n]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string
const STRING = /"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/y;
const SCALAR = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)(?![\w.])/y;
const WORD = /[\w.+-]{1,30}|./suy;

/** Deeper than any scene. */
const MAX_DEPTH = 64;

const HINTS: [found: RegExp, hint: string][] = [
  [/^[/#]/, 'JSON has no comments or arithmetic'],
  [/^['‘’“”]/, 'JSON needs straight double quotes'],
  [/^"/, 'a comma or a closing quote is missing, or a backslash is stray'],
  [/^\s/, 'that is a special space; type an ordinary one'],
];

class Scanner {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  document(): void {
    this.#value(0);
    this.#take(SPACE);
    if (this.#at < this.#text.length) this.#expected('the end of the file');
  }

  #value(depth: number): void {
    if (depth > MAX_DEPTH) this.#fail(`it is nested over ${MAX_DEPTH} deep`);
    if (this.#sees('[')) this.#items(']', () => this.#value(depth + 1));
    else if (this.#sees('{')) {
      const keys = new Set<string>();
      this.#items('}', () => this.#member(keys, depth));
    } else if (!this.#take(STRING) && !this.#take(SCALAR)) this.#expected('a value');
  }

  #member(keys: Set<string>, depth: number): void {
    this.#take(SPACE);
    const start = this.#at;
    const quoted = this.#take(STRING) ?? this.#expected('a key in double quotes');
    const key = JSON.parse(quoted);
    if (keys.has(key)) this.#fail(`the key ${quoted} appears twice; keep one`, start);
    keys.add(key);
    if (!this.#sees(':')) this.#expected('":"');
    this.#value(depth + 1);
  }

  #items(close: string, item: () => void): void {
    if (this.#sees(close)) return;
    for (item(); !this.#sees(close); item()) {
      const comma = this.#at;
      if (!this.#sees(',')) this.#expected(`"," or "${close}"`);
      if (this.#sees(close)) this.#fail(`JSON allows no comma before "${close}"`, comma);
    }
  }

  /** Steps over space, and then over this character if it is next. */
  #sees(char: string): boolean {
    this.#take(SPACE);
    if (this.#text[this.#at] !== char) return false;
    this.#at++;
    return true;
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text)?.[0];
    this.#at += match?.length ?? 0;
    return match;
  }

  #expected(what: string): never {
    const at = this.#at;
    const found = this.#take(WORD);
    if (found === undefined) this.#fail(`expected ${what}, but the file ends`);
    const hint = HINTS.find(([pattern]) => pattern.test(found))?.[1];
    this.#fail(
      `expected ${what}, but found ${JSON.stringify(found)}${hint ? `; ${hint}` : ''}`,
      at,
    );
  }

  #fail(fault: string, at = this.#at): never {
    const lines = this.#text.slice(0, at).split(/\r\n|\r|\n/);
    const column = lines[lines.length - 1].length + 1;
    throw new SyntaxError(`line ${lines.length}, column ${column}: ${fault}`);
  }
}

/** Parses a JSON file, with or without a byte-order mark. An error names its line and column. */
export function parseJson(bytes: Uint8Array): unknown {
  const text = legacyHookDecode(bytes);
  if (text.includes('\ufffd')) throw new SyntaxError('it is not UTF-8 text; save it as UTF-8');
  new Scanner(text).document();
  return JSON.parse(text);
}
