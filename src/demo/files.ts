import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beadsLog, TITLES } from './beads.ts';
import { bearAgentPage, exchanges } from './stores.ts';
import { transcript } from './transcript.ts';
import { SESSIONS } from './sessions.ts';

/** Writes an invented project's logs, one in each format, and gives their paths. */
export function writeDemo(folder: string, now: number): string[] {
  const ago = (minutes: number): string => new Date(now - minutes * 60_000).toISOString();
  const write = (name: string, objects: readonly unknown[]): string => {
    writeFileSync(join(folder, name), objects.map((object) => `${JSON.stringify(object)}\n`).join(''));
    return join(folder, name);
  };
  write(
    'issues.jsonl',
    Object.entries(TITLES).map(([id, title]) => ({ id, title })),
  );
  return [
    write('interactions.jsonl', beadsLog(ago)),
    ...SESSIONS.map((session) => write(`${session.id}.jsonl`, transcript(session, ago))),
    write('run-events.json', [bearAgentPage(ago)]),
    write('support-bot.jsonl', exchanges(ago)),
  ];
}
