// Compares the public types in dist/ with the reports in api/, so that no break lands unnoticed.
// Usage: npm run api [-- --update]
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ENTRIES, ROOT } from './entries.js';

const { update } = parseArgs({ options: { update: { type: 'boolean' } } }).values;
const files = ENTRIES.map(({ types }) => join(ROOT, types));
const quiet = { default: { logLevel: 'none' } };

const configs = ENTRIES.map(({ module }, k) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(ROOT, 'package.json'),
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: files[k],
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          files,
          compilerOptions: { target: 'es2022', module: 'nodenext', strict: true, types: [] },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: basename(module, '.js'),
        reportFolder: join(ROOT, 'api'),
        reportTempFolder: join(ROOT, 'build/api'),
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
    },
  }),
);

mkdirSync(join(ROOT, 'api'), { recursive: true });
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: files });
const results = configs.map((config) =>
  Extractor.invoke(config, { compilerState, localBuild: update, printApiReportDiff: !update }),
);
if (!results.every(({ succeeded }) => succeeded)) {
  console.error('The public types differ from api/. If that is meant: npm run api -- --update');
  process.exitCode = 1;
}
