// A compiler transform that writes, as TypeScript, what the host must know of a Wasm module:
// the fields of each `@record` class, exported enums and number constants, and the exports.
// The memory layout is thereby written once, in assembly/.

import { createHash } from 'node:crypto';
import binaryen from 'assemblyscript/binaryen';

/** How the host reads each type that a field may have. */
const HOST_TYPES = { f64: 'f64', i32: 'i32', u32: 'u32', usize: 'u32' };

const decorator = (node, name) => node.decorators?.find((found) => found.name.text === name);

export function describeLayout({ ASTBuilder, CommonFlags, ElementKind, NodeKind }) {
  const lines = [];
  const print = (node) => ASTBuilder.build(node);

  function describeField(owner, field) {
    const node = field.prototype.fieldDeclaration;
    const type = HOST_TYPES[print(node.type)];
    if (!type) throw new Error(`${owner}.${field.name} must be f64, i32, u32 or usize`);
    const range = decorator(node, 'state')?.args;
    const state = range?.length > 0 ? `[${range.map(print).join(', ')}]` : range ? 1 : 0;
    return { name: field.name, type, offset: field.memoryOffset, state };
  }

  /** A `Layout`, as the host's record.ts declares it. Its size is a whole number of f64s. */
  function describeRecord(program, prototype) {
    const record = program.resolver.resolveClass(prototype, null);
    const fields = [...record.members.values()]
      .map((member) => member.instance)
      .filter((field) => field?.isField && !decorator(field.prototype.fieldDeclaration, 'internal'))
      .map((field) => describeField(record.name, field))
      .sort((a, b) => a.offset - b.offset);
    const size = 8 * Math.ceil(record.nextMemoryOffset / 8);
    return [
      `export const ${record.name}Layout = { size: ${size}, fields: [`,
      ...fields.map(
        ({ name, type, offset, state }) => `  ['${name}', '${type}', ${offset}, ${state}],`,
      ),
      '] } as const;',
    ].join('\n');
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
      const isRecord = (line) => Number(line.includes('fields: ['));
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
