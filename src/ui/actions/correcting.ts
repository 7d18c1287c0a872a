import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sighting } from '../../labels/sighting.ts';
import { AuditError } from '../../model/errors.ts';
import type { Uses } from '../state/parts.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'host' | 'store' | 'labeller' | 'focus' | 'cards' | 'clearance' | 'scribe' | 'messages'>;

async function edit({ host, store }: Uses<'host' | 'store'>, text: string): Promise<string> {
  const { VISUAL, EDITOR } = store.options.env;
  const editor = VISUAL || EDITOR || 'vi';
  const folder = mkdtempSync(join(tmpdir(), 'auditlens-'));
  try {
    const path = join(folder, 'answer.md');
    writeFileSync(path, text === '' ? '' : `${text}\n`, { mode: 0o600 });
    const exitCode = await host.run(editor, { argument: path });
    const advice = exitCode === 127 ? '; set $EDITOR to your editor' : '';
    if (exitCode !== 0)
      throw new AuditError(`Not saved: ${editor} ended with exit code ${exitCode}${advice}`);
    return readFileSync(path, 'utf8').replace(/\r?\n$/, '');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function correctingActions(needs: Needs): Actions<'correct'> {
  const { host, store, labeller, focus, cards, clearance, scribe, messages } = needs;
  /** Better answers that could not be saved, by their entry's key. The next try starts from them. */
  const drafts = new Map<number, string>();

  async function editAndSave(sighting: Sighting): Promise<void> {
    const { key, step } = sighting;
    const saved = cards.mask(labeller.rivalOf(key, 'bad')?.correction || step.response) ?? '';
    const correction = await edit({ host, store }, drafts.get(key) ?? saved);
    if (correction.trim() === '' || correction.trim() === saved.trim())
      return messages.say('The answer is unchanged, so nothing was saved');
    drafts.set(key, correction);
    await clearance.whenWritable([key], () => {
      scribe.save([sighting], { label: 'bad', correction, amends: true }, 'a better answer');
      drafts.delete(key);
    });
  }

  return {
    /** Opens the response in an editor, and saves the better answer on a `bad` label. */
    correct(press) {
      const sighting = focus.target(press);
      if (!sighting.step.prompt && !sighting.step.response)
        throw new AuditError('Only an entry with a prompt or a response can be given a better answer');
      return clearance.whenWritable([sighting.key], () => editAndSave(sighting));
    },
  };
}
