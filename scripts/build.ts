import { readdirSync, rmSync } from 'node:fs';
import ts from 'typescript';
import { bundledPath } from '../src/bundled.js';
import { bundle } from './bundle.js';

function removeStaleChunks(current: string[]): void {
  for (const path of readdirSync(bundledPath('dist')).map((name) => bundledPath(`dist/${name}`))) {
    if (path.endsWith('.js') && !current.includes(path)) rmSync(path, { force: true });
  }
}

/** Only what the library's entry reaches. Checking the types is left to `npm run typecheck`. */
function writeDeclarations(): void {
  const { config } = ts.readConfigFile(bundledPath('tsconfig.build.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, bundledPath(''));
  const { diagnostics } = ts.createProgram([bundledPath('src/index.ts')], { ...options, noCheck: true }).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

removeStaleChunks(await bundle());
writeDeclarations();
