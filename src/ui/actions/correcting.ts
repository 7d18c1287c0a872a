import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AuditError } from '../../model/errors.ts';
import type { Session } from '../session.ts';
import { keysOf, save, whenWritable } from './writing.ts';

async function edit({ host, store }: Session, text: string): Promise<string> {
  const { VISUAL, EDITOR } = store.options.env;
  const editor = VISUAL || EDITOR || 'vi';
  const folder = mkdtempSync(join(tmpdir(), 'auditlens-'));
  try {
    const path = join(folder, 'answer.md');
    writeFileSync(path, text === '' ? '' : `${text}\n`, { mode: 0o600 });
    const exitCode = await host.run(editor, { argument: path });
    if (exitCode !== 0)
      throw new AuditError(
        `Not saved: ${editor} ended with exit code ${exitCode}${exitCode === 127 ? '; set $EDITOR to your editor' : ''}`,
      );
    return readFileSync(path, 'utf8').replace(/\r?\n$/, '');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Opens the response in an editor, and saves the better answer on a `bad` label. */
export function correct(session: Session): void {
  const { review, labeller, cards } = session;
  const { entry, record } = session.card!;
  if (!entry.prompt && !entry.response)
    throw new AuditError('Only an entry with a prompt or a response can be given a better answer');
  const keys = keysOf(session, [record]);
  const saved = cards.mask(labeller.rivalOf(keys[0]!, 'bad')?.correction) || (entry.response ?? '');
  const editAndSave = async (): Promise<void> => {
    const correction = await edit(session, review.drafts.get(entry.id) ?? saved);
    if (correction.trim() === '' || correction.trim() === saved.trim())
      return session.say('The answer is unchanged, so nothing was saved');
    // If the write fails, the next `c` starts from this text.
    review.drafts.set(entry.id, correction);
    whenWritable(session, keys, (records) => {
      save(session, records, { label: 'bad', correction, amends: true }, 'a better answer');
      review.drafts.delete(entry.id);
    });
  };
  whenWritable(session, keys, () => session.hold(editAndSave));
}
