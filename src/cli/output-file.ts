import writeFileAtomic from 'write-file-atomic';
import { refuseToOverwrite } from '../batch/paths.js';
import { checkWritable } from '../dictionary/build.js';
import { fileError, UsageError } from '../errors.js';

/** For before the work, so that a wrong path costs no time. */
export function checkOutputFile(path: string, inputs: (string | undefined)[]): void {
  if (path === '' || path === '-') throw new UsageError(`"${path}" is no name for an output file`);
  checkWritable(path);
  refuseToOverwrite(
    [path],
    inputs.filter((input) => input !== undefined),
  );
}

export async function saveOutputFile(path: string, text: string): Promise<void> {
  await writeFileAtomic(path, text).catch((error) => Promise.reject(fileError(path, error)));
}
