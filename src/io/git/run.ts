import { AuditError, errorCode } from '../../model/errors.ts';
import { statIfPresent, type Context } from '../paths.ts';

/** Git cannot be asked here at all, as opposed to refusing one question. */
export class NoRepositoryError extends AuditError {}

const MOST_OUTPUT_BYTES = 256 * 2 ** 20;

const SETTINGS = [
  'core.fsmonitor=false',
  'core.quotePath=false',
  'log.showSignature=false',
  'log.showRoot=true',
  'log.follow=false',
  'diff.relative=false',
  'diff.suppressBlankEmpty=false',
  'i18n.logOutputEncoding=UTF-8',
].flatMap((setting) => ['-c', setting]);

/** A patch that is the same whatever the user's settings, and made by no other program. */
export const PLAIN_PATCH = [
  '--patch',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--submodule=short',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

interface Outcome {
  error?: Error | null;
  hasFailed: boolean;
  stdout: Buffer;
  stderr: Buffer;
}

const argumentsFor = (args: readonly string[]): string[] => [
  '--no-pager',
  '--no-optional-locks',
  '--literal-pathspecs',
  ...SETTINGS,
  ...args,
];

function optionsFor({ cwd, env }: Context): Context & { encoding: 'buffer'; maxBuffer: number } {
  // With no protocol allowed, a partial clone cannot fetch what it lacks, however old its git.
  const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  return { cwd, env: { ...env, ...offline, LC_ALL: 'C' }, encoding: 'buffer', maxBuffer: MOST_OUTPUT_BYTES };
}

function outputOf({ error, hasFailed, stdout, stderr }: Outcome, { cwd }: Context): Buffer {
  const [code, complaint] = [errorCode(error), String(stderr)];
  // A search that finds nothing ends with 1, and says nothing.
  if (!hasFailed || (Number(code) === 1 && complaint === '')) return stdout;
  if (code === 'ENOENT' && statIfPresent(cwd))
    throw new NoRepositoryError('git is not installed, or not on the PATH');
  if (code === 'ENOENT' || complaint.includes('not a git repository'))
    throw new NoRepositoryError(`${cwd} is not in a git repository`);
  if (code === 'ENOBUFS' || code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    throw new AuditError(`git printed over ${MOST_OUTPUT_BYTES / 2 ** 20} MB; ask about less`);
  throw new AuditError(
    `git: ${/^(?:fatal|error): (.*)/m.exec(complaint)?.[1] ?? error?.message ?? 'failed'}`,
  );
}

export function gitBytes(context: Context, args: readonly string[], input = ''): Promise<Buffer> {
  const { execFile } = process.getBuiltinModule('node:child_process');
  return new Promise<Outcome>((resolve) => {
    const child = execFile('git', argumentsFor(args), optionsFor(context), (error, stdout, stderr) =>
      resolve({ error, hasFailed: error !== null, stdout, stderr }),
    );
    // A git that ends before it reads says why on stderr.
    child.stdin?.on('error', () => {}).end(input);
  }).then((outcome) => outputOf(outcome, context));
}

/** What a git command prints. Others' text may be among `args` only after `--`, or through `checkedRevision`. */
export const git = (context: Context, args: readonly string[], input = ''): Promise<string> =>
  gitBytes(context, args, input).then(String);

export function gitSync(context: Context, args: readonly string[], input = ''): string {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const result = spawnSync('git', argumentsFor(args), { ...optionsFor(context), input: Buffer.from(input) });
  return String(outputOf({ ...result, hasFailed: result.status !== 0 }, context));
}

/** Whether git can only take this for a revision or a range: never for an option, a path or a search. */
export const isRevision = (text: string): boolean => /^(?!-)[^\s\p{Cc}:*?[\\]{1,255}$/u.test(text);

export function checkedRevision(text: string): string {
  if (!isRevision(text)) throw new AuditError(`${JSON.stringify(text)} is not a git revision`);
  return text;
}
