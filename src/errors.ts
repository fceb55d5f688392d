/** A fault in what the user gave (a file, a record, a model). Its one-line message names the place and the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An option or argument that cannot be right, whatever the files hold. */
export class UsageError extends Error {
  override name = 'UsageError';
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'is a folder, not a file',
  ENOTDIR: 'part of the path is not a folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Restates a failed file operation with the path that the user typed. */
export function fileError(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  return new InputError(`${path}: ${SYSTEM_CAUSES[code ?? ''] ?? message}`, { cause: error });
}
