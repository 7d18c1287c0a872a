import { Argument, Command, CommanderError, type Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { errorCode, fileError, messageOf } from '../model/errors.ts';
import { EXPORT_FORMATS } from '../export/export-formats.ts';
import {
  bdFlags,
  flag,
  labelFlags,
  queryFlags,
  runFlags,
  share,
  sourceFlags,
  unusedWriterFlags,
  wholeNumber,
  writerFlags,
} from './flags.ts';
import { inCommanderOrder } from './bd-arguments.ts';
import { reportFailure } from './io.ts';

/** A command's code is loaded only when it runs, so that `record` pays for nothing else. */
export type Loader = () => Promise<{
  run: (operands: string[], options: never, command: Command) => Promise<void>;
}>;

interface Definition {
  usage: string;
  description: string;
  flags: Option[];
  examples: string[];
  load: Loader;
}

const screenFlags = (): Option[] => [
  ...queryFlags(),
  flag('--blind', "hide others' verdicts until you give yours"),
  ...sourceFlags(),
  ...writerFlags(),
];
const readerFlags = (): Option[] => [...queryFlags(), ...sourceFlags(), ...unusedWriterFlags()];

function definitions(demo: Loader): Definition[] {
  return [
    {
      usage: 'demo',
      description: 'explore an invented log that is safe to label',
      flags: screenFlags(),
      examples: ['demo'],
      load: demo,
    },
    {
      usage: 'list [paths...]',
      description: 'print rows, oldest first',
      flags: [
        flag('-n, --limit <n>', 'keep the newest rows').argParser(wholeNumber),
        flag('--follow', 'go on printing new rows').conflicts('sample'),
        ...readerFlags(),
      ],
      examples: ["list -q 'is:failed since:2d'", 'list --issue bd-12 --json', 'list --limit 10 --follow'],
      load: () => import('./commands/list.ts'),
    },
    {
      usage: 'show <id> [paths...]',
      description: 'print one entry in full, with its label history',
      flags: [...sourceFlags(), ...unusedWriterFlags()],
      examples: ['show int-3f9a', 'show int-3f9a --transcripts', 'show 4 -f db.sqlite3 --json'],
      load: () => import('./commands/show.ts'),
    },
    {
      usage: 'stats [paths...]',
      description: 'print figures: kinds, failures, verdicts, agreement',
      flags: readerFlags(),
      examples: ['stats', 'stats -q since:1w --json'],
      load: () => import('./commands/stats.ts'),
    },
    {
      usage: 'check [paths...]',
      description: 'list damaged lines; exit 1 if there are any',
      flags: [...sourceFlags(), ...unusedWriterFlags()],
      examples: ['check', 'check old.jsonl --json'],
      load: () => import('./commands/check.ts'),
    },
    {
      usage: 'export [paths...]',
      description: 'write a dataset or a report',
      flags: [
        flag('--format <format>', 'what to write').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
        flag('-o, --output <file>', 'write to this file, whole or not at all'),
        flag('--provenance', 'add ids, reviewers and reasons to each example'),
        flag('--split <share>', 'put this share of the prompts in a test file').argParser(share),
        ...readerFlags(),
      ],
      examples: [
        'export --format sft -o train.jsonl',
        'export --format dpo --split 0.1 -o pairs.jsonl',
        'export --format markdown -q is:labelled',
      ],
      load: () => import('./commands/export.ts'),
    },
    {
      usage: 'record',
      description: "append an entry, as 'bd audit record' does",
      flags: [
        flag('--kind <kind>', 'such as llm_call or tool_call'),
        flag('--model <name>', 'the model'),
        flag('--prompt <text>', 'the prompt'),
        flag('--response <text>', 'the response'),
        flag('--issue-id <id>', 'the issue'),
        flag('--tool-name <name>', 'the tool'),
        flag('--exit-code <n>', "the tool's exit code"),
        flag('--error <text>', 'the error'),
        flag('--stdin', 'read JSON entries from stdin; field flags apply to each'),
        ...bdFlags(),
      ],
      examples: ['record --kind tool_call --tool-name make --exit-code 2', 'record --stdin < entries.jsonl'],
      load: () => import('./commands/record.ts'),
    },
    {
      usage: 'label [id]',
      description: "label an entry, as 'bd audit label' does; - takes ids on stdin",
      flags: [
        flag('--label <text>', 'good, bad or a tag'),
        flag('--reason <text>', 'why'),
        flag('--correction <text>', 'a better answer, on a bad label'),
        ...labelFlags(),
      ],
      examples: [
        "label int-3f9a --label bad --reason 'skipped the test'",
        'list -q is:unexplained --json | auditlens label - --label no-reason',
      ],
      load: () => import('./commands/label.ts'),
    },
    {
      usage: 'inspect <run>',
      description: "print a BearAgent run's state",
      flags: runFlags(),
      examples: ['inspect 6b0d549b --json'],
      load: () => import('./commands/inspect.ts'),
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
      load: () => import('./commands/events.ts'),
    },
    {
      usage: 'completion',
      description: 'print a completion script for bash, zsh or fish',
      flags: [],
      examples: ['completion fish > ~/.config/fish/completions/auditlens.fish'],
      load: () => import('./commands/completion.ts'),
    },
  ];
}

function define(command: Command, { description, flags, examples, load }: Omit<Definition, 'usage'>): void {
  for (const option of flags) command.addOption(option);
  const lines = examples.map((example) => `  auditlens ${example}`.trimEnd());
  command.description(description).addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
  command.action(async () => {
    // Options may stand before the command too, as in `auditlens -C DIR list`.
    const options = { ...command.parent?.opts(), ...command.opts() };

    await (await load()).run(command.args, options as never, command);
  });
}

/** Puts commander's complaints in the words that scripts written for bd look for. */
function usageMessage({ message }: CommanderError): string {
  return message
    .replace(/^error: /, '')
    .replace(/^unknown option '(--[^'=]*)[^']*'/, 'unknown flag: $1')
    .replace(/^unknown option '-(.)([^']*)'/, "unknown shorthand flag: '$1' in -$1$2")
    .replace(/^option '(?:-\w, )?(--[\w-]+)[^']*' argument missing/, 'flag needs an argument: $1')
    .replaceAll('\n', ' ');
}

export async function runProgram(
  argv: readonly string[],
  screens: { explore: Loader; demo: Loader },
): Promise<void> {
  process.stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') reportFailure(fileError('write', 'the output', error).message);
    process.exit();
  });
  const program = new Command('auditlens').version(manifest.version).enablePositionalOptions().exitOverride();
  program
    .configureOutput({ outputError: () => {} })
    .argument('[paths...]', "logs, stores, transcripts, or - for a pipe (default: bd's log)");
  for (const { usage, ...definition } of definitions(screens.demo)) {
    const command = program.command(usage).allowExcessArguments(usage === 'record' || usage === 'label [id]');
    if (usage === 'completion') command.addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']));
    define(command, definition);
  }
  define(program.helpCommand(true), {
    description: 'Explore, label and export the audit logs of AI agents.',
    flags: screenFlags(),
    examples: ['', 'demo', '--transcripts --issue bd-12', 'data/bearagent.db -q is:failed'],
    load: screens.explore,
  });
  try {
    await program.parseAsync(inCommanderOrder(argv, program.commands), { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) reportFailure(messageOf(error));
    else if (error.exitCode !== 0) reportFailure(usageMessage(error));
  }
}
