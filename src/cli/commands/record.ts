import { fstatSync } from 'node:fs';
import { AuditError, messageOf } from '../../model/errors.ts';
import { countNewlines } from '../../io/json/lines.ts';
import { parseRecord } from '../../io/json/parse-record.ts';
import { splitValues } from '../../io/json/values.ts';
import { withoutBlanks, type JsonObject } from '../../text/json.ts';
import { InvalidEntry, type Composed } from '../../write/compose.ts';
import { Recorder } from '../../write/recorder.ts';
import { checkFormat, printWritten, type BdOutputOptions } from '../bd-output.ts';
import { contextOf, type CommonOptions } from '../options.ts';

export interface RecordOptions extends Omit<CommonOptions, 'kind'>, BdOutputOptions {
  kind?: string;
  model?: string;
  prompt?: string;
  response?: string;
  issueId?: string;
  toolName?: string;
  error?: string;
  exitCode?: string;
  stdin?: boolean;
}

/** Go's integer syntax, in which `010` is 8. bd drops a negative code. */
function exitCodeFrom(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, sign, digits = 'none'] =
    /^([+-]?)(0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)$/i.exec(text.replace(/(?<=\w)_(?=\w)/g, '')) ?? [];
  const code = Number(digits.replace(/^0(?=\d)/, '0o'));
  if (!Number.isSafeInteger(code)) {
    throw new AuditError(
      `invalid argument "${text}" for "--exit-code" flag: strconv.ParseInt: parsing "${text}": invalid syntax`,
    );
  }
  return sign === '-' && code > 0 ? undefined : code;
}

const invalid = (cause: string): AuditError => new AuditError(`invalid JSON on stdin: ${cause}`);

/** The objects on stdin: one, one a line, or an array of them. */
async function readObjects(): Promise<JsonObject[]> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  const bytes = Buffer.concat(chunks);
  if (bytes.length < 64 && bytes.toString().trim() === 'null') return [{}];
  const { records } = splitValues(bytes, { atEnd: true });
  const edges =
    `${bytes.toString('utf8', 0, records[0]?.[0])} ${bytes.toString('utf8', records.at(-1)?.[1])}`.replace(
      /\s/g,
      '',
    );
  if (records.length === 0 || (edges !== '' && edges !== '[]')) throw invalid('unexpected end of JSON input');
  return records.map(([start, end]) => {
    const { found, problem = '' } = parseRecord(bytes.subarray(start, end));
    if (found[0]?.end === end - start && found[0].start === 0) return found[0].object;
    throw invalid(
      `line ${countNewlines(bytes.subarray(0, start)) + 1} is ${problem.replace(/;.*| \(.*/, '')}`,
    );
  });
}

function composeAll(recorder: Recorder, objects: readonly JsonObject[], flags: JsonObject): Composed[] {
  return objects.map((object, at) => {
    try {
      const kept = Object.entries(object).filter(([key]) => !Object.hasOwn(flags, key.toLowerCase()));
      return recorder.compose({ ...Object.fromEntries(kept), ...flags });
    } catch (error) {
      const message =
        objects.length > 1 ? `${messageOf(error)} (entry ${at + 1}; nothing was written)` : messageOf(error);
      if (error instanceof InvalidEntry) throw invalid(message);
      // bd looks at the gate before it misses the kind.
      recorder.assertOpen();
      throw new AuditError(message);
    }
  });
}

export async function run(_operands: string[], options: RecordOptions): Promise<void> {
  const { kind, model, prompt, response, issueId: issue_id, toolName: tool_name, error, file = [] } = options;
  checkFormat(options);
  if (file.length > 1) throw new AuditError('record writes one log; give -f once');
  const flags = withoutBlanks({
    kind,
    model,
    prompt,
    response,
    issue_id,
    tool_name,
    error,
    exit_code: exitCodeFrom(options.exitCode),
  });
  const secrets: string[] = [];
  const recorder = await Recorder.open({
    ...options,
    ...contextOf(options),
    file: file[0],
    onSecret: (name) => secrets.push(name),
  });

  const usesStdin = options.stdin || (Object.keys(flags).length === 0 && !fstatSync(0).isCharacterDevice());
  if (!usesStdin && !kind) throw new AuditError('--kind is required');
  const entries = await recorder.append(
    usesStdin ? composeAll(recorder, await readObjects(), flags) : [recorder.compose(flags)],
  );
  await printWritten(
    entries.map((entry) => ({ id: entry.id, kind: entry.kind })),
    { options, settings: recorder.settings, secrets },
  );
}
