// Compares the built types with the reports in api/, and fails on a public name with no comment.
// With --update, it rewrites the reports.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ROOT } from './setup/run.js';

const ENTRIES = { main: 'dist/index.d.ts', test: 'dist/testing/index.d.ts' };
const localBuild = process.argv.includes('--update');

mkdirSync(join(ROOT, 'api'), { recursive: true });
for (const [name, entry] of Object.entries(ENTRIES)) {
  const compilerOptions = { target: 'ES2023', module: 'NodeNext', types: ['node'], strict: true, skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(ROOT, 'package.json'),
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: join(ROOT, entry),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(ROOT, 'api'),
        reportTempFolder: join(ROOT, 'node_modules/.cache/api'),
        // A type that is only reachable through an export is a promise too.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: { 'ae-undocumented': { logLevel: 'error', addToApiReportFile: false } },
      },
    },
  });
  if (!Extractor.invoke(config, { localBuild, printApiReportDiff: !localBuild }).succeeded) {
    console.error(`A public name has no comment, or api/${name}.api.md does not match the build (see above).`);
    console.error('For a change that is meant: npm run interface -- --update');
    process.exitCode = 1;
  }
}
