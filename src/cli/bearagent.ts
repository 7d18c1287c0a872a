import { resolve } from 'node:path';
import { AuditError, messageOf } from '../model/errors.ts';
import type { Flaw } from '../formats/bearagent/events.ts';
import { bearAgent, openRunStores } from '../formats/bearagent/format.ts';
import type { RunStore } from '../formats/bearagent/run-store.ts';
import { inspectInput } from '../formats/inspect-input.ts';
import { canonicalJson, type JsonObject } from '../text/json.ts';
import { span } from '../text/line.ts';
import { escapeUnsafeJson } from '../text/visible.ts';
import { maskFor } from '../render/card.ts';
import { print, printLines, reportFailure } from './io.ts';
import { contextOf, type CommonOptions } from './options.ts';

export interface RunOptions extends CommonOptions {
  database?: string;
}

const DEFAULT_DATABASE = 'data/bearagent.db';

/** BearAgent's own categories, codes and messages. */
const FAILURES = {
  input: ['validation', 'invalid_input', 'Command input is invalid.'],
  absent: ['validation', 'run_not_found', 'Run was not found.'],
  database: ['persistence', 'persistence_error', 'Run database is missing or invalid.'],
  gap: ['persistence', 'persistence_error', 'Persisted Event sequence is not contiguous.'],
  invalid: ['persistence', 'persistence_error', 'Persisted Event data is invalid.'],
} as const;

export class RunFailure extends AuditError {
  readonly type: keyof typeof FAILURES;

  constructor({ type, message }: Flaw | { type: keyof typeof FAILURES; message: string }) {
    super(message);
    this.type = type;
  }
}

export interface Answer {
  result: JsonObject;
  lines: string[];
}

async function openStores(options: RunOptions): Promise<RunStore[]> {
  const context = contextOf(options);
  const named = [...(options.file ?? []), ...(options.database ? [options.database] : [])];
  try {
    const inputs = await Promise.all(
      (named.length > 0 ? named : [DEFAULT_DATABASE]).map((path) => inspectInput(resolve(context.cwd, path))),
    );
    const stray = inputs.find((input) => !bearAgent.recognises(input));
    if (stray)
      throw new AuditError(
        `${stray.path} ${stray.type === 'missing' ? 'does not exist' : 'holds no BearAgent events'}; name a store with -f FILE`,
      );
    return await openRunStores(inputs);
  } catch (error) {
    throw new RunFailure({ type: 'database', message: messageOf(error) });
  }
}

function findRun(stores: readonly RunStore[], given: string): [RunStore, string] {
  const found = new Map(
    stores
      .toReversed()
      .flatMap((store) => store.runsStartingWith(given.toLowerCase()).map((id) => [id, store] as const)),
  );
  const [first] = found;
  if (found.size > 1)
    throw new RunFailure({
      type: 'input',
      message: `several runs start with "${given}"; give more of the id`,
    });
  if (!first) throw new RunFailure({ type: 'absent', message: '' });
  return [first[1], first[0]];
}

/** Answers a question about one run in the shapes of BearAgent's CLI, failures included. */
export async function answerAbout(
  command: string,
  given: string,
  options: RunOptions,
  answer: (store: RunStore, runId: string) => Answer,
): Promise<void> {
  const printJson = (body: JsonObject): Promise<void> =>
    print(
      `${escapeUnsafeJson(canonicalJson(maskFor(options.reveal)({ command, schema_version: 1, ...body })))}\n`,
    );
  let stores: RunStore[] = [];
  try {
    if (!/^[0-9a-f][0-9a-f-]{0,35}$/i.test(given))
      throw new RunFailure({ type: 'input', message: `"${given}" is not a run id or the start of one` });
    stores = await openStores(options);
    const { result, lines } = answer(...findRun(stores, given));
    await (options.json
      ? printJson({ result })
      : printLines(maskFor(options.reveal)(lines).map((text) => [span(text)])));
  } catch (error) {
    if (!(error instanceof AuditError)) throw error;
    const [category, code, message] = FAILURES[error instanceof RunFailure ? error.type : 'database'];
    if (options.json) await printJson({ error: { category, code, message, retryable: false, details: {} } });
    reportFailure(`${code} (${category}): ${message}${error.message && ` (${error.message})`}`);
  } finally {
    for (const store of stores) store.close();
  }
}
