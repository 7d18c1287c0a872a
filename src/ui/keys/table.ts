import { ENTRIES, type Binding, type Scope } from './binding.ts';
import { EXPLORER_KEYS } from './explorer.ts';
import { FIND_KEYS, GROUP_KEYS } from './find.ts';
import { LABEL_KEYS } from './label.ts';
import { LIST_KEYS } from './list.ts';
import { MOVE_KEYS } from './move.ts';
import { PROMPT_KEYS } from './prompt.ts';
import { SESSION_KEYS } from './session.ts';
import { SHARE_KEYS } from './share.ts';

const TABLE = {
  Label: LABEL_KEYS,
  Move: MOVE_KEYS,
  Find: FIND_KEYS,
  'The list': LIST_KEYS,
  'In a session': SESSION_KEYS,
  'In a table of groups': GROUP_KEYS,
  Share: SHARE_KEYS,
  Explorer: EXPLORER_KEYS,
  'In a prompt or a picker': PROMPT_KEYS,
} as const satisfies Record<string, readonly Binding[]>;

type ActionsOf<Row> = Row extends Binding<infer Action> ? Action : never;

/** `type` takes the keys that the table leaves to a text field. */
export type ActionName = ActionsOf<(typeof TABLE)[keyof typeof TABLE][number]> | 'type';

/** Every key, by section. Dispatch, the footer, the help screen and `docs/keys.md` all come from this. */
export const KEY_TABLE: Readonly<Record<string, readonly Binding<ActionName>[]>> = TABLE;
export const BINDINGS = Object.values(KEY_TABLE).flat();

export const worksIn = ({ scopes = ENTRIES }: Binding, scope: Scope): boolean => scopes.includes(scope);

export function bindingFor(key: string, scope: Scope): Binding<ActionName> | undefined {
  return BINDINGS.find((binding) => Object.hasOwn(binding.keys, key) && worksIn(binding, scope));
}

const NAMES: Record<string, string> = {
  escape: 'Esc',
  pagedown: 'PgDn',
  pageup: 'PgUp',
  down: '↓',
  up: '↑',
  left: '←',
  right: '→',
  'shift-tab': 'Shift-Tab',
};

/** A binding's keys as the user knows them. */
export function keyNames(binding: Binding): string[] {
  const names = Object.keys(binding.keys).map(
    (key) => NAMES[key] ?? (key.length === 1 ? key : key[0]!.toUpperCase() + key.slice(1)),
  );
  return names.length > 4 ? [`${names[0]}…${names.at(-1)}`] : names;
}
