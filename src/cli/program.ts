import { Argument, Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { errorCode, fileError, messageOf } from '../model/errors.ts';
import type { Definition, Loader } from './definitions/definition.ts';
import { exportingCommands } from './definitions/exporting.ts';
import { readingCommands } from './definitions/reading.ts';
import { tracingCommands } from './definitions/tracing.ts';
import { writingCommands } from './definitions/writing.ts';
import { screenFlags } from './flags.ts';
import { inCommanderOrder } from './bd-arguments.ts';
import { reportFailure } from './io.ts';

type Screens = Record<'explore' | 'demo' | 'why', Loader>;

function definitions({ demo, why }: Screens): Definition[] {
  return [
    {
      usage: 'demo',
      description: 'explore an invented log that is safe to label',
      flags: screenFlags(),
      examples: ['demo'],
      load: demo,
    },
    ...readingCommands(),
    ...tracingCommands(why),
    ...exportingCommands(),
    ...writingCommands(),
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

export async function runProgram(argv: readonly string[], screens: Screens): Promise<void> {
  process.stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') reportFailure(fileError('write', 'the output', error).message);
    process.exit();
  });
  const program = new Command('auditlens').version(manifest.version).enablePositionalOptions().exitOverride();
  program
    .configureOutput({ outputError: () => {} })
    .argument('[paths...]', "logs, stores, transcripts, or - for a pipe (default: bd's log)");
  for (const { usage, ...definition } of definitions(screens)) {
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
