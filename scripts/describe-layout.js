// A compiler transform that writes, as TypeScript, what the host must know of a Wasm module:
// the fields of each `@record` class, exported enums and number constants, and the exports.
// The memory layout is thereby written once, in assembly/.

import { createHash } from 'node:crypto';
import binaryen from 'assemblyscript/binaryen';

const TYPE_CODES = { f64: 'd', i32: 'i', u32: 'u', usize: 'p' };

const decorator = (node, name) => node.decorators?.find((found) => found.name.text === name);

export function describeLayout({ ASTBuilder, CommonFlags, ElementKind, NodeKind }) {
  const lines = [`import { type Layout, unpackLayout } from '../wasm/record.ts';`];
  const print = (node) => ASTBuilder.build(node);

  function describeField(owner, field) {
    const node = field.prototype.fieldDeclaration;
    const code = TYPE_CODES[print(node.type)];
    if (!code) throw new Error(`${owner}.${field.name} must be f64, i32, u32 or usize`);
    const range = decorator(node, 'state')?.args;
    const state = range?.length > 0 ? `[${range.map(print).join(', ')}]` : range ? 1 : 0;
    return { name: field.name, code, offset: field.memoryOffset, state };
  }

  /** A call of `unpackLayout`, in src/wasm/record.ts. */
  function describeRecord(program, prototype) {
    const record = program.resolver.resolveClass(prototype, null);
    const fields = [...record.members.values()]
      .map((member) => member.instance)
      .filter((field) => field?.isField && !decorator(field.prototype.fieldDeclaration, 'internal'))
      .map((field) => describeField(record.name, field))
      .sort((a, b) => a.offset - b.offset);
    const words = Array(2 * Math.ceil(record.nextMemoryOffset / 8)).fill('_');
    for (const { code, offset } of fields) words[offset / 4] = code;
    const names = fields.map(({ name }) => name);
    const states = fields.map(({ state }) => state);
    while (states.at(-1) === 0) states.pop();
    const type = names.map((name) => `'${name}'`).join(' | ');
    return `export const ${record.name}Layout: Layout<${type}> = /* @__PURE__ */ unpackLayout('${words.join('')}', '${names.join(' ')}', [${states.join(', ')}]);`;
  }

  /** A `const enum` stays an enum, whose members a bundler replaces with numbers. */
  function describeEnum(node) {
    const { name, values } = node;
    if (values.some((value) => value.initializer)) return '';
    const names = values.map((value) => `${value.name.text}`);
    if (node.is(CommonFlags.Const)) return `export enum ${name.text} { ${names.join(', ')} }`;
    return `export const ${name.text} = { ${names.map((text, i) => `${text}: ${i}`).join(', ')} } as const;`;
  }

  function describeElement(program, element) {
    const node = element.declaration;
    if (element.kind === ElementKind.ClassPrototype && decorator(node, 'record')) {
      return describeRecord(program, element);
    }
    if (!element.is(CommonFlags.Export)) return '';
    if (element.kind === ElementKind.Enum) return describeEnum(node);
    const isNumber =
      element.kind === ElementKind.Global && node.initializer?.kind === NodeKind.Literal;
    if (!isNumber || !/^[A-Z]/.test(element.name) || !/^[\d.e+-]+$/.test(print(node.initializer)))
      return '';
    return `export const ${element.name} = ${print(node.initializer)};`;
  }

  return {
    get source() {
      return `// Generated from assembly/ by scripts/build-wasm.js.\n${lines.join('\n')}\n`;
    },
    afterInitialize(program) {
      const elements = [...program.filesByName.values()]
        .filter((file) => !file.source.isLibrary)
        .flatMap((file) => [...(file.members?.values() ?? [])].filter((e) => e.parent === file));
      const described = elements.map((element) => describeElement(program, element));
      // Records come last, since their ranges may name constants.
      const isRecord = (line) => Number(line.includes('unpackLayout'));
      lines.push(...new Set(described.filter(Boolean).sort((a, b) => isRecord(a) - isRecord(b))));
    },
    afterCompile(module) {
      // By this the host knows whether a module that a user gives it is the one that it describes.
      const digest = createHash('sha256').update(lines.toSorted().join()).digest().readInt32LE();
      module.addGlobal('layoutId', binaryen.i32, false, module.i32.const(digest));
      module.addGlobalExport('layoutId', 'layoutId');
      lines.push(`export const LAYOUT_ID = ${digest};`);

      const types = {
        function: '(...values: number[]) => number',
        global: 'WebAssembly.Global',
        memory: 'WebAssembly.Memory',
      };
      const exports = WebAssembly.Module.exports(new WebAssembly.Module(module.emitBinary()));
      lines.push(
        'export interface Exports {',
        ...exports.map(({ name, kind }) => `  ${name}: ${types[kind]};`),
        '}',
      );
    },
  };
}
