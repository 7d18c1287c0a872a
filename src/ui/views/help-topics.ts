import type { Hint } from '../frame.ts';
import { UNTYPED, type Binding, type Scope } from '../keys/binding.ts';
import { bindingFor, KEY_TABLE, keyNames, worksIn } from '../keys/table.ts';

export interface Topic {
  keys: string;
  help: string;
  /** The key that picking it presses. Undefined if it does not work where help was opened. */
  key: string | undefined;
}

export interface Section {
  title: string;
  topics: Topic[];
}

const QUERY_HELP: readonly Hint[] = [
  ['word "a phrase"', 'text anywhere; ~word allows typos'],
  ['a,b  -term', 'either; not'],
  ['(a b) OR c', 'either side'],
  ['re:PATTERN', 'a regular expression'],
  ['prompt:word', 'also response: reason: command:'],
  ['kind:tool_call', 'also issue: actor: model: tool:'],
  ['file:sync.ts', 'also project: branch:'],
  ['label:bad', 'also verdict: reviewer: run: id:'],
  ['to:closed', 'also from: field:status'],
  ['latency:>5s', 'also tokens:>=100k exit:2'],
  ['is:unlabelled', 'labelled failed disputed orphan'],
  ['is:unexplained', 'reopened running subagent undone'],
  ['is:flagged', 'any signal; also signal:NAME'],
  ['git:main..HEAD', 'added by those commits'],
  ['saved:NAME', 'a saved query'],
  ['since:2d', 'also until:2026-08-01'],
];

/** The words in a help such as "next, previous failure" that tell a binding's two actions apart. */
const PAIR = /(\w+), (\w+)/;

function topicsOf(binding: Binding, scope: Scope, isSplit: boolean): Topic[] {
  const [keys, names, help] = [Object.keys(binding.keys), keyNames(binding), binding.help!];
  const pressed = (at: number): string | undefined => (worksIn(binding, scope) ? keys[at] : undefined);
  if (!isSplit || keys.length !== 2 || new Set(Object.values(binding.keys)).size !== 2)
    return [{ keys: names.join(' '), help, key: pressed(0) }];
  return names.map((name, at) => ({ keys: name, help: help.replace(PAIR, `$${at + 1}`), key: pressed(at) }));
}

/** The topics that hold every word of a text, or have it for a key. A prompt's keys are left to its footer. */
export function sectionsFor(text: string, scope: Scope): Section[] {
  const words = text.toLowerCase().split(' ').filter(Boolean);
  const ofKeys = Object.entries(KEY_TABLE).map(([title, bindings]) => ({
    title,
    topics: bindings
      .filter((binding) => binding.help && UNTYPED.some((view) => worksIn(binding, view)))
      .flatMap((binding) => topicsOf(binding, scope, words.length > 0)),
  }));
  const key = bindingFor('/', scope) && '/';
  const ofQueries = { title: 'Query', topics: QUERY_HELP.map(([keys, help]) => ({ keys, help, key })) };
  const holds = ({ keys, help }: Topic): boolean =>
    words.every((word) => `${keys} ${help}`.toLowerCase().includes(word));
  return [...ofKeys, ofQueries]
    .map(({ title, topics }) => ({ title, topics: topics.filter(holds) }))
    .filter(({ topics }) => topics.length > 0);
}

/** The likeliest that is meant: one that works here, whose key it is, or whose help or one of its words starts so. */
export function bestOf(topics: readonly Topic[], text: string): number {
  const start = text.toLowerCase();
  const ranks = topics.map(({ keys, help, key }) => {
    const signs = [key, keys.split(' ').includes(text), help.startsWith(start), help.includes(` ${start}`)];
    return signs.reduce<number>((rank, sign) => rank * 2 + Number(Boolean(sign)), 0);
  });
  return ranks.indexOf(Math.max(...ranks));
}
