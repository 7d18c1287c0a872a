import { InvalidArgumentError, Option } from 'commander';

/** An unset shell variable must not widen `--issue "$ID"` to the whole log. */
export function collect(value: string, earlier: string[] = []): string[] {
  if (value === '') throw new InvalidArgumentError('It is empty.');
  return [...earlier, value];
}

const collectAny = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function share(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (!(value > 0 && value < 1)) throw new InvalidArgumentError('It must lie between 0 and 1, as 0.1 does.');
  return value;
}

export const flag = (flags: string, description: string): Option => new Option(flags, description);

const file = (): Option => flag('-f, --file <path>', 'a log to open (repeatable)').argParser(collect);
const directory = (): Option => flag('-C, --directory <dir>', 'run as if started in this folder');
const actor = (): Option => flag('--actor <name>', 'whose name goes on what is written');
const readOnly = (): Option => flag('--read-only', 'write nothing');
export const json = (): Option => flag('--json', 'print JSON');
export const reveal = (): Option => flag('--reveal', 'show secrets instead of masking them');
const labelSources = (): Option[] => [
  flag('--labels <file>', 'keep labels in this file'),
  flag('--transcripts', "add this project's coding-agent transcripts"),
  flag('--all-projects', "add every project's").implies({ transcripts: true }),
];

export const writerFlags = (): Option[] => [actor(), readOnly()];
/** Readers accept these too, so that one set of options serves every command of a script. */
export const unusedWriterFlags = (): Option[] => writerFlags().map((option) => option.hideHelp());

export const sourceFlags = (): Option[] => [file(), ...labelSources(), json(), reveal(), directory()];

export const queryFlags = (): Option[] => [
  flag('-q, --query <query>', "only rows that match, as in 'is:failed tool:bash'").argParser(collectAny),
  flag('--kind <kind>', 'only this kind').argParser(collect),
  flag('--issue <id>', 'only this issue and its children').argParser(collect),
  flag('--sample <n>', 'a random sample of the matches').argParser(wholeNumber),
  flag('--seed <text>', 'the seed of a sample or a split (default: 0)'),
];

export const readerFlags = (): Option[] => [...queryFlags(), ...sourceFlags(), ...unusedWriterFlags()];

export const orderFlags = (): Option[] => [
  flag('--sort <field>', 'the largest first: latency, tokens, signals and so on'),
  flag('--reverse', 'the other way round'),
];

/** For a screen that opens at one place, and so selects no rows. */
export const sittingFlags = (): Option[] => [
  flag('--blind', "hide others' verdicts until you give yours"),
  ...sourceFlags(),
  ...writerFlags(),
];

export const screenFlags = (): Option[] => [...queryFlags(), ...orderFlags(), ...sittingFlags()];

/** The global flags of `bd audit`. */
export const bdFlags = (): Option[] => [
  file(),
  ...writerFlags(),
  flag('--readonly', 'the same').implies({ readOnly: true }).hideHelp(),
  json(),
  flag('--format <json>', 'the same as --json'),
  flag('-q, --quiet', 'accepted as bd does; the id is still printed'),
  reveal().hideHelp(),
  directory(),
];

export const labelFlags = (): Option[] => [...bdFlags(), ...labelSources()];

export const runFlags = (): Option[] => [
  flag('-f, --file <path>', 'a BearAgent store or saved pages (default: data/bearagent.db)').argParser(
    collect,
  ),
  flag('--database <path>', "the same, under BearAgent's name for it"),
  json(),
  reveal(),
  directory(),
  ...unusedWriterFlags(),
];
