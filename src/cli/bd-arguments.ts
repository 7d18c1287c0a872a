import type { Command } from 'commander';

const WRITERS = new Set(['record', 'label']);
const SWITCH_WITH_VALUE = /^(--(?:json|stdin|quiet))=(?:(1|t|true)|0|f|false)$/i;

/**
 * Lets `record` and `label` be called as bd's are: with flags before the command, where `-q` takes no
 * value, and with `--json=true`. Any other command line comes back as it is.
 */
export function inCommanderOrder(argv: readonly string[], commands: readonly Command[]): readonly string[] {
  const options = commands.flatMap((writer) => (WRITERS.has(writer.name()) ? writer.options : []));
  const takesValue = (word: string): boolean =>
    options.some(({ required, short, long }) => required && (word === short || word === long));
  const others: string[] = [];
  let command: string | undefined;
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at]!;
    const [, name, isOn] = SWITCH_WITH_VALUE.exec(word) ?? [];
    if (name) others.push(...(isOn ? [name] : []));
    else if (takesValue(word)) others.push(...argv.slice(at++, at + 1));
    else if (command || word.startsWith('-')) others.push(word);
    else if (WRITERS.has(word)) command = word;
    else return argv;
  }
  // `auditlens -q label` searches for that word.
  const isQuery =
    argv[argv.indexOf(command!) - 1] === '-q' &&
    (command === 'label' ? !argv.some((word) => /^--label\b/.test(word)) : argv.at(-1) === command);
  return command && !isQuery ? [command, ...others] : argv;
}
