import { storedForm } from '../../model/entry.ts';
import { AuditError } from '../../model/errors.ts';
import { reasonOf } from '../../model/facts.ts';
import { layOut } from '../../render/layout.ts';
import { counted } from '../../text/format.ts';
import { asText, printableJson } from '../../text/json.ts';
import { lineText } from '../../text/line.ts';
import { visibleLines } from '../../text/visible.ts';
import type { Session } from '../session.ts';
import { entryBlocks } from '../views/entry-page.ts';
import { openPicker } from '../views/picker.ts';

/** The pager wraps for itself. */
const UNWRAPPED = 100_000;
/** The most that xterm and hterm take through OSC 52. */
const SAFE_COPY_BYTES = 74_000;

export function copy(session: Session): void {
  const { entry, description } = session.card!;
  const fields = {
    id: entry.id,
    entry: printableJson(storedForm(entry)),
    issue: entry.issue_id,
    prompt: entry.prompt,
    response: entry.response,
    reason: reasonOf(entry),
    error: entry.error,
    input: entry.kind === 'tool_call' ? description.summary : undefined,
    output: asText(entry.extra?.output),
  };
  const options = Object.entries(fields).flatMap(([value, note]) => (note ? { value, note } : []));
  const onChoose = ({ value, note }: (typeof options)[number]): void => {
    // What is copied gets pasted into terminals too.
    session.host.copy(visibleLines(note));
    const caveat =
      Buffer.byteLength(note) > SAFE_COPY_BYTES
        ? '; some terminals refuse this much, and o opens it in a pager'
        : '';
    session.say(`Copied the ${value} (${counted(note.length, 'character')})${caveat}`);
  };
  session.hold(() => openPicker(session, { title: 'Copy', options, onChoose }));
}

export function openInPager(session: Session): void {
  const pager = session.store.options.env.PAGER || 'less';
  const lines = layOut(entryBlocks(session, session.card!), { width: UNWRAPPED });
  const input = Array.from(lines, (line) => `${lineText(line).trimEnd()}\n`).join('');
  session.hold(async () => {
    const exitCode = await session.host.run(pager, { input });
    if (exitCode === 126 || exitCode === 127)
      throw new AuditError(`Cannot run ${pager}; set $PAGER to your pager`);
  });
}
