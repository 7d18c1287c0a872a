import { flag, runFlags, sittingFlags } from '../flags.ts';
import type { Definition, Loader } from './definition.ts';

export const tracingCommands = (whyOnScreen: Loader): Definition[] => [
  {
    usage: 'why <target> [paths...]',
    description: 'find the conversation that wrote a line, a commit or a file',
    flags: sittingFlags(),
    examples: [
      'why src/sync.ts:42',
      'why src/sync.ts:40-60 --json',
      'why HEAD~2',
      'why src/sync.ts -f sessions/',
    ],
    load: () => (process.stdout.isTTY ? whyOnScreen() : import('../commands/why.ts')),
  },
  {
    usage: 'inspect <run>',
    description: "print a BearAgent run's state",
    flags: runFlags(),
    examples: ['inspect 6b0d549b --json'],
    load: () => import('../commands/inspect.ts'),
  },
  {
    usage: 'events <run>',
    description: "print a page of a BearAgent run's events",
    flags: [
      flag('--after-sequence <n>', 'start after this event').default('0'),
      flag('--limit <n>', 'from 1 to 10000').default('1000'),
      ...runFlags(),
    ],
    examples: ['events 6b0d549b --after-sequence 10 --limit 10'],
    load: () => import('../commands/events.ts'),
  },
];
