/**
 * Every figure of the default model.
 *
 *     tsx eval/default.ts [--write] [--only tests|folds|ablation]
 */
import { bundledPath } from '../src/bundled.js';
import { ablationTable, crossValidate, crossValidationTable } from './cross-validation.js';
import { prepareTraining } from './default-training.js';
import { evidenceExperiments } from './evidence.js';
import { publish, WRITES_DOCS } from './figures.js';
import { hardCases, testSetTable } from './test-sets.js';

const PAGE = 'docs/accuracy.md';
const wants = (part: string): boolean => !process.argv.includes('--only') || process.argv.includes(part);

if (wants('tests')) {
  const { total, failures } = await hardCases();
  const hard = [
    `${total - failures.length} of ${total} give exactly the expected genes (target: 34).`,
    ...failures.map((failure) => `- ${failure}`),
  ];
  await publish(PAGE, { tests: await testSetTable(), 'hard-cases': hard.join('\n\n') });
}

if (wants('folds') || wants('ablation')) {
  const data = await prepareTraining();
  const heldOut = await crossValidate(data);
  if (wants('folds')) {
    await publish(PAGE, { folds: crossValidationTable(heldOut) });
    const { sections, panels } = evidenceExperiments(heldOut.bundled);
    await publish('docs/evidence.md', sections);
    if (WRITES_DOCS) {
      const [{ curvesReport }, { screenshotReport }] = await Promise.all([
        import('../src/report/curves.js'),
        import('./screenshot.js'),
      ]);
      await screenshotReport(curvesReport('Combining evidence', panels), bundledPath('docs/images/becip.png'));
    }
  }
  if (wants('ablation')) await publish(PAGE, { ablation: await ablationTable(data, heldOut) });
}
