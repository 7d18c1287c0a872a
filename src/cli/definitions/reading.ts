import {
  collect,
  json,
  reveal,
  flag,
  orderFlags,
  readerFlags,
  sourceFlags,
  unusedWriterFlags,
  wholeNumber,
} from '../flags.ts';
import type { Definition } from './definition.ts';

export const readingCommands = (): Definition[] => [
  {
    usage: 'list [paths...]',
    description: 'print rows, oldest first',
    flags: [
      flag('-n, --limit <n>', 'keep the newest rows, or the first of a sort').argParser(wholeNumber),
      ...orderFlags(),
      flag('--follow', 'go on printing new rows').conflicts(['sample', 'sort', 'reverse']),
      ...readerFlags(),
    ],
    examples: ["list -q 'is:failed since:2d'", 'list --issue bd-12 --json', 'list --limit 10 --follow'],
    load: () => import('../commands/list.ts'),
  },
  {
    usage: 'sessions [paths...]',
    description: "print sessions, oldest first (default: this project's transcripts)",
    flags: [
      flag('-n, --limit <n>', 'keep the newest, or the first of a sort').argParser(wholeNumber),
      ...orderFlags(),
      ...readerFlags(),
    ],
    examples: [
      'sessions -q since:1w',
      'sessions --all-projects --sort tokens -n 10',
      'sessions data/bearagent.db --json',
    ],
    load: () => import('../commands/sessions.ts'),
  },
  {
    usage: 'show <id> [paths...]',
    description: 'print one entry in full, with its label history',
    flags: [...sourceFlags(), ...unusedWriterFlags()],
    examples: ['show int-3f9a', 'show int-3f9a --transcripts', 'show 4 -f db.sqlite3 --json'],
    load: () => import('../commands/show.ts'),
  },
  {
    usage: 'stats [paths...]',
    description: 'print figures: signals, failures, tokens, verdicts, agreement',
    flags: [
      flag('--by <fields>', 'a table by any fields, day, week, error or reason').argParser(collect),
      flag('--sort <figure>', 'order the table by count, failed, rate, signals, tokens and so on'),
      flag('--reverse', 'the other way round'),
      flag('-n, --limit <n>', 'keep the first groups').argParser(wholeNumber),
      flag('--compare', "set the query's period, or the last week, beside the one before").conflicts(
        'sample',
      ),
      ...readerFlags(),
    ],
    examples: [
      'stats',
      'stats -q is:unexplained --by actor',
      'stats --transcripts --by error -n 20',
      'stats -q since:1w --compare --json',
    ],
    load: () => import('../commands/stats.ts'),
  },
  {
    usage: 'queries [action...]',
    description: 'list, save or delete the queries that saved:NAME stands for',
    flags: [flag('-q, --query <query>', 'the query to save').argParser(collect), json(), reveal()],
    examples: ['queries', "queries save triage 'is:flagged verdict:none'", 'queries delete triage'],
    load: () => import('../commands/queries.ts'),
  },
  {
    usage: 'check [paths...]',
    description: 'list damaged lines; exit 1 if there are any',
    flags: [...sourceFlags(), ...unusedWriterFlags()],
    examples: ['check', 'check old.jsonl --json'],
    load: () => import('../commands/check.ts'),
  },
];
