/** Prints figures, and with `--write` puts them in the docs between `<!-- name -->` and `<!-- /name -->`. */
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { bundledPath } from '../src/bundled.js';

export const WRITES_DOCS = process.argv.includes('--write');

export function markdownTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export async function publish(page: string, sections: Record<string, string>): Promise<void> {
  console.log(await format(Object.values(sections).join('\n\n'), { parser: 'markdown' }));
  if (!WRITES_DOCS) return;
  const path = bundledPath(page);
  let text = readFileSync(path, 'utf8');
  for (const [name, section] of Object.entries(sections)) {
    const marked = new RegExp(`(?<=<!-- ${name} -->)[^]*(?=<!-- /${name} -->)`);
    if (!marked.test(text)) throw new Error(`${page} lacks the markers of "${name}"`);
    text = text.replace(marked, () => `\n\n${section}\n\n`);
  }
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}
