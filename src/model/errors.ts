/** A failure that the user can act on. Its message is one line with the cause and the way out. */
export class AuditError extends Error {
  override name = 'AuditError';
}

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied; check its owner and mode',
  EDQUOT: 'the disk quota is used up; free some space',
  EFBIG: 'the file has reached the size limit; raise the limit or start a new file',
  EISDIR: 'it is a folder; name a file',
  EMFILE: 'too many files are open; raise `ulimit -n`',
  ENOENT: 'no such file or folder; check the path',
  ENOSPC: 'the disk is full; free some space',
  ENOTDIR: 'part of the path is not a folder; check the path',
  EPERM: 'permission denied; check its owner and mode',
  EROFS: 'the file system is read-only',
};

export const errorCode = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function fileError(action: 'read' | 'write', path: string, error: unknown): AuditError {
  if (error instanceof AuditError) return error;
  const cause = CAUSES[errorCode(error) ?? ''] ?? messageOf(error);
  return new AuditError(`cannot ${action} ${path}: ${cause}`, { cause: error });
}

/** Something in a source that could not be read as it stands. */
export interface Problem {
  path: string;
  line?: number;
  message: string;
}

export const staleError = (): AuditError =>
  new AuditError('the log was rewritten while it was being read; try again');
