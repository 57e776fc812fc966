export interface Token {
  /** `other` is an operator, or any character that has no meaning. */
  readonly kind: 'number' | 'name' | 'other' | 'end';
  readonly text: string;
  readonly offset: number;
  /** Whether a line ends between the token before and this one. */
  readonly startsLine: boolean;
}

export const NAME = /[\p{ID_Start}_$][\p{ID_Continue}$]*/u;

const GAP = /\s+|\/\/.*|\/\*[\s\S]*?\*\//;
/** It takes in any letters that follow, so that `2x` is one bad number. */
const NUMBER = /0x\w*|(?:\d[\d_]*\.?|\.\d)[\d_]*(?:e[+-]\d)?\w*/;
const OTHER = /[=!]==?|(?:\*\*|[-+*/%<>])=|\*\*|&&|\|\||\+\+|--|\/\*|<<|>>|=>|\?\?|[\s\S]/;
const TOKEN = `(${GAP.source})|(${NUMBER.source})|(${NAME.source})|${OTHER.source}`;

/** Splits code as JavaScript does, and leaves out spaces and comments. The last token is `end`. */
export function tokenize(code: string): Token[] {
  const tokens: Token[] = [];
  let startsLine = false;
  for (const { 0: text, 1: gap, 2: number, 3: name, index } of code.matchAll(
    RegExp(TOKEN, 'giu'),
  )) {
    if (gap) {
      startsLine ||= /[\n\r\u2028\u2029]/.test(gap);
      continue;
    }
    const kind = number ? 'number' : name ? 'name' : 'other';
    tokens.push({ kind, text, offset: index, startsLine });
    startsLine = false;
    // A comment that never ends is an error, and looking for more of them would be slow.
    if (text === '/*') break;
  }
  tokens.push({ kind: 'end', text: '', offset: code.trimEnd().length, startsLine: true });
  return tokens;
}
