import { afterAll, expect, test } from 'vitest';
import { nameKey } from '../text/keys.js';
import { Dictionary } from './dictionary.js';
import { REFERENCE, SampleFolder } from './sources/test-samples.js';
import { applyUserNames } from './user-names.js';

const folder = new SampleFolder();
afterAll(() => folder.remove());

async function apply(table: string, base = Dictionary.open(REFERENCE, 'reference')) {
  return Dictionary.open(await applyUserNames(base, folder.write('names', table)), 'changed');
}

test.each([
  'name\tgene_id\taction\nGuardian\t7157\tadd\nP21\t\tblock\nBCC7\t7157\tblock\n',
  '\ufeffMy names\r\n\r\nAction;Alias;Gene\r\n;Guardian;tp53\r\nBlock;P21;\r\n;;\r\nBLOCK;BCC7;TP53\r\n',
  'Name,Entrez ID,Symbol,Action,Note\n" Guardian ",7157.0,P53,add,"a, b"\nP21,,,block,\nBCC7,,TP53,block,\n',
])('adds and blocks names from %j', async (table) => {
  const { genes, blocked } = (await apply(table)).contents();
  expect(genes[1].names[0]).toEqual({ text: 'Guardian', kind: 'added', source: 'user' });
  expect(genes[1].statistics?.citations).toBe(9000);
  expect(blocked).toEqual([{ text: 'P21' }, { text: 'BCC7', geneId: '7157' }]);
});

test('adding a name lifts an earlier block', async () => {
  const blocking = await apply('name,action\nP21,block\n');
  expect(blocking.isBlocked(nameKey('p21'))).toBe(true);
  expect((await apply('name,symbol\np-21,CDKN1A\n', blocking)).isBlocked(nameKey('p21'))).toBe(false);
});

test.each([
  ['Guardian,7157\n', 'needs a header'],
  ['name,gene\n\nGuardian,99\n', 'line 3: no gene in the dictionary has the ID or current symbol "99"'],
  ['name,gene\nGuardian,p53\n', 'it is a name of TP53 (7157)'],
  ['name,gene_id,symbol\nGuardian,7157,CDKN1A\n', 'line 2: gene 7157 is TP53, not "CDKN1A"'],
  ['name,gene\nGuardian,\n', 'line 2: give the ID or symbol'],
  ['name,gene\n--,7157\n', 'line 2: a name needs a Latin or Greek letter, or a digit'],
  ['name,gene,action\nGuardian,7157,drop\n', 'line 2: the action must be add or block'],
  ['name,gene\n2-Sep,7157\n', 'line 2: "2-Sep" looks like a symbol that a spreadsheet turned into a date'],
  ['name,gene\nRing,01/03/2021\n', 'line 2: "01/03/2021" looks like'],
  ['name,gene,action\nGuardian,7157,add\nguardian,,block\n', 'line 2: "Guardian" is added here but blocked'],
])('refuses %j', async (table, message) => {
  await expect(apply(table)).rejects.toThrow(message);
});
