import { type Command, Option } from 'commander';
import { InputError, UsageError } from '../errors.js';
import { type Document, isDeletion } from '../formats/document.js';
import { quoted, sourceName } from '../formats/input.js';
import { documentFromText, INPUT_FORMATS, type InputFormat, readDocuments } from '../formats/read.js';
import { cleanId } from '../formats/reader.js';
import { explain } from '../pipeline/explain.js';
import { createNormalizer } from '../pipeline/resources.js';
import { explanationJson } from '../report/explanation-json.js';
import { explanationText } from '../report/explanation-text.js';
import { warn } from './options.js';
import { addPipelineOptions, loadFlaggedResources, type PipelineFlags } from './pipeline-options.js';

interface ExplainFlags extends PipelineFlags {
  text?: string;
  pmid?: string;
  inputFormat?: InputFormat;
  givenMentions?: boolean;
  json?: boolean;
}

/** Of several records with one ID, the one that `aggregate` counts: the highest version, then the latest. */
async function findDocument(input: string, { pmid, inputFormat }: ExplainFlags): Promise<Document> {
  const name = sourceName(input);
  const wanted = pmid === undefined ? undefined : cleanId(pmid);
  const onProblem = ({ message }: InputError): void => warn(message);
  let firstId: string | undefined;
  let found: Document | undefined;
  let deleted = false;
  try {
    for await (const record of readDocuments(input, { format: inputFormat, onProblem, onWarning: warn })) {
      firstId ??= record.id;
      if (wanted === undefined && record.id !== firstId) {
        throw new UsageError(`${name} holds several records; choose one with --pmid, such as ${quoted(firstId)}`);
      }
      if (wanted !== undefined && record.id !== wanted && record.pmid !== wanted) continue;
      deleted = isDeletion(record);
      if (!isDeletion(record) && (record.version ?? 1) >= (found?.version ?? 0)) found = record;
    }
  } catch (error) {
    // A file that breaks off later still has the record.
    if (!found || !(error instanceof InputError)) throw error;
    onProblem(error);
  }
  if (found && deleted) warn(`${name}: a later notice deletes ${quoted(found.id)}`);
  if (found) return found;
  if (firstId === undefined) throw new InputError(`${name}: holds no readable record`);
  const id = quoted(wanted ?? firstId);
  if (deleted) throw new InputError(`${name}: holds only a notice that ${id} is deleted`);
  throw new InputError(`${name}: has no record ${id}; its first is ${quoted(firstId)}`);
}

async function run(input: string | undefined, flags: ExplainFlags): Promise<void> {
  const { text, threshold, keepNonhuman, givenMentions } = flags;
  if (text !== undefined && input !== undefined) throw new UsageError('give either --text or a file, not both');
  if (text === undefined && input === undefined && process.stdin.isTTY) {
    throw new UsageError('give --text, or a file and --pmid; see genepin explain --help');
  }
  const normalizer = createNormalizer(await loadFlaggedResources(flags));
  const document = text === undefined ? await findDocument(input ?? '-', flags) : documentFromText(text);
  const explanation = explain(normalizer, document, { threshold, keepNonhuman, givenMentions });
  console.log(flags.json ? JSON.stringify(explanationJson(explanation), null, 2) : explanationText(explanation));
}

export function register(program: Command): void {
  const command = program
    .command('explain')
    .description('Show why each mention and gene of one document was accepted or rejected.')
    .argument('[input]', 'a file (gzipped or not), a folder, or - for standard input (the default)')
    .addOption(new Option('--text <text>', 'explain this text').conflicts(['pmid', 'inputFormat', 'givenMentions']))
    .option('--pmid <id>', 'the PMID or other ID of the record, where the input has several')
    .addOption(new Option('--input-format <format>', 'default: told from the content').choices(INPUT_FORMATS))
    .option('--json', 'print JSON, with every feature');
  addPipelineOptions(command)
    .option('--given-mentions', "take the input's own gene annotations in place of the tagger's")
    .addHelpText(
      'after',
      '\nExamples:\n  genepin explain --text "In human cells, p53 induces p21."' +
        '\n  genepin explain abstracts.xml --pmid 22663011 --json',
    )
    .action(run);
}
