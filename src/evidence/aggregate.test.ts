import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { aggregate } from './aggregate.js';
import { fitCorpusEvidence } from './corpus-evidence.js';
import { PartitionedSpool } from './partitioned-spool.js';

const evidence = fitCorpusEvidence([
  { geneId: '1', confidence: 0.9, accepted: true, positive: true },
  { geneId: '2', confidence: 0.1, accepted: false, positive: false },
]);

/** `bags` are [gene ID, confidence, ...mention strings]. */
function result(pmid, bags, more = {}) {
  const genes = bags.map(([geneId, confidence]) => ({ geneId, symbol: `G${geneId}`, confidence }));
  return {
    id: pmid ?? 'text',
    pmid,
    schema: 1,
    model: 'default@1',
    dictionary: 'human@1',
    genes: genes.filter(({ confidence }) => confidence >= 0.5),
    rejectedGenes: genes.filter(({ confidence }) => confidence < 0.5),
    mentions: bags.flatMap(([geneId, , ...texts]) => texts.map((text) => ({ geneId, text }))),
    ...more,
  };
}
const deletion = (pmid) => ({ id: pmid, pmid, deleted: true });

test('ranks genes with their evidence', async () => {
  const { genes, abstracts } = await aggregate(
    [
      result('10', [
        ['2', 0.2, 'ROS'],
        ['1', 0.9, 'p53', 'p53', 'TP53'],
      ]),
      result('9', [['1', 0.9, 'p53']]),
      result('11', [['1', 0.2, 'p53']]),
      result('12', []),
    ],
    evidence,
  );
  expect(abstracts).toBe(4);
  expect(genes).toMatchObject([
    {
      symbol: 'G1',
      abstracts: 3,
      acceptedAbstracts: 2,
      expectedAbstracts: expect.closeTo(2),
      commonestMentions: [
        { text: 'p53', abstracts: 3 },
        { text: 'TP53', abstracts: 1 },
      ],
      bestAbstracts: [{ id: '10' }, { id: '9' }],
    },
    { geneId: '2', acceptedAbstracts: 0, confidence: expect.closeTo(0.2), bestAbstracts: [] },
  ]);
});

test("keeps each PMID's highest version, then its latest, since its last deletion", async () => {
  const event = fc.record({
    pmid: fc.constantFrom('1', '2', '98765432101'),
    version: fc.constantFrom(0, undefined, 1, 2),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(event), async (events) => {
      const records = events.map(({ pmid, version }, i) =>
        version === 0 ? deletion(pmid) : result(pmid, [[String(i), 0.9]], { version }),
      );
      const survives = ({ pmid }, i) => !events.slice(i).some((other) => other.pmid === pmid && other.version === 0);
      const rank = (i) => (events[i].version ?? 1) * 1000 + i;
      const current = [...events.keys()].filter(
        (i) =>
          survives(events[i], i) &&
          !events.some((other, j) => other.pmid === events[i].pmid && survives(other, j) && rank(j) > rank(i)),
      );
      expect((await aggregate(records, evidence)).genes.map(({ geneId }) => Number(geneId))).toEqual(current);
    }),
    { seed: 1 },
  );
});

test('merges no other IDs', async () => {
  const text = result(undefined, [['1', 0.9]], { id: '7' });
  expect((await aggregate([text, text, deletion('7')], evidence)).genes[0].abstracts).toBe(2);
});

test('a common string and the best abstracts survive a flood of others', async () => {
  const records = Array.from({ length: 1000 }, (_, i) =>
    result(undefined, [['1', 0.5 + ((i * 7) % 1000) / 2000, i >= 800 ? 'common' : `rare${i}`]], {
      id: String((i * 7) % 1000),
    }),
  );
  const [{ commonestMentions, bestAbstracts }] = (await aggregate(records, evidence)).genes;
  expect(commonestMentions[0].text).toBe('common');
  expect(commonestMentions[0].abstracts).toBeGreaterThanOrEqual(160);
  expect(bestAbstracts.map(({ id }) => id)).toEqual(['999', '998', '997', '996', '995']);
});

test('a baseline gives its score and no log-odds', async () => {
  const records = [result('1', [['1', 0.9]]), result('2', [['1', 0.6]])];
  const { genes } = await aggregate(records, evidence, { method: 'soft-count' });
  expect(genes).toMatchObject([{ confidence: 1.5, logOdds: null }]);
});

test('refuses mixed models, and a model other than the one in use', async () => {
  const records = [result('1', []), result('2', [], { model: 'paper@2' })];
  await expect(aggregate(records, evidence)).rejects.toThrow('different models: record 2 is from paper@2');
  await expect(aggregate(records, evidence, { model: 'default@9' })).rejects.toThrow('in use is default@9');
});

test('deletions alone give an empty ranking', async () => {
  expect(await aggregate([deletion('1')], evidence)).toMatchObject({ model: null, records: 1, genes: [] });
});

test("the spool gives back every item, a key's together and in order, from memory and disk", () => {
  const entry = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.string({ unit: 'binary', maxLength: 30 }));
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 40, size: 'max' }), (entries) => {
      const spool = new PartitionedSpool(3, 100);
      for (const item of entries) spool.add(item[0], item);
      const partitions = [...spool.read()].map((items) => [...items]);
      spool.close();
      for (const key of 'abcd') {
        const own = (items) => items.filter((item) => item[0] === key);
        expect(partitions.map(own).find(({ length }) => length > 0) ?? []).toEqual(own(entries));
      }
    }),
    { seed: 1 },
  );
});

test('an unusable temporary folder is named', () => {
  vi.stubEnv('TMPDIR', '/no/such/folder');
  expect(() => new PartitionedSpool(1, 1).add('a', 'a')).toThrow('temporary folder /no/such/folder');
  vi.unstubAllEnvs();
});
