// Compares the public types in dist/ with the report in api/, so that no break lands unnoticed.
// Usage: npm run api [-- --update]
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ENTRIES, ROOT } from './entries.js';

const { update } = parseArgs({ options: { update: { type: 'boolean' } } }).values;
const quiet = { default: { logLevel: 'none' } };

// The extractor would take missing types for empty ones, and --update would blank the report.
if (!ENTRIES.every(({ types }) => existsSync(join(ROOT, types)))) {
  console.error('dist/ has no types. Run npm run build first.');
  process.exit(1);
}

// Each module becomes a namespace of one entry, so that the types they share are reported once.
const scratch = join(ROOT, 'build/api');
const entry = join(scratch, 'entry.d.ts');
const lines = ENTRIES.map(({ module, types }) => {
  const name = basename(module, '.js');
  return `import * as ${name} from '../../${types.replace('.d.ts', '.js')}';\nexport { ${name} };`;
});
mkdirSync(scratch, { recursive: true });
writeFileSync(entry, lines.join('\n'));

const config = ExtractorConfig.prepare({
  packageJsonFullPath: join(ROOT, 'package.json'),
  configObject: {
    projectFolder: ROOT,
    mainEntryPointFilePath: entry,
    newlineKind: 'lf',
    compiler: {
      overrideTsconfig: {
        files: [entry],
        compilerOptions: { target: 'es2022', module: 'nodenext', strict: true, types: [] },
      },
    },
    apiReport: {
      enabled: true,
      reportFileName: 'fourbeat',
      reportFolder: join(ROOT, 'api'),
      reportTempFolder: scratch,
      includeForgottenExports: true,
    },
    messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
  },
});

if (!Extractor.invoke(config, { localBuild: update, printApiReportDiff: !update }).succeeded) {
  console.error('The public types differ from api/. If that is meant: npm run api -- --update');
  process.exitCode = 1;
}
