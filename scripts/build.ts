import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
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
  rmSync(bundledPath('dist/types'), { recursive: true, force: true });
  const { config } = ts.readConfigFile(bundledPath('tsconfig.build.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, bundledPath(''));
  const { diagnostics } = ts.createProgram([bundledPath('src/index.ts')], { ...options, noCheck: true }).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

/** The public types reach few of the modules that the code does. The rest may name packages that users lack. */
function removePrivateDeclarations(): void {
  const types = bundledPath('dist/types');
  const program = ts.createProgram([join(types, 'index.d.ts')], {
    module: ts.ModuleKind.NodeNext,
    types: [],
    noLib: true,
  });
  for (const path of readdirSync(types, { recursive: true, encoding: 'utf8' }).map((name) => join(types, name))) {
    if (path.endsWith('.d.ts') && !program.getSourceFile(path)) rmSync(path);
  }
}

removeStaleChunks(await bundle());
writeDeclarations();
removePrivateDeclarations();
