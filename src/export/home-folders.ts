import { isObject } from '../text/json.ts';

/** Stands for the owner's name, so that a path stays one that a tool would take. */
const NOBODY = 'user';
const NAME = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_.@+-]*[\p{L}\p{N}_])?`;
/** What a path may follow: no part of another path or of an address, but an escape, a flag or a mount. */
const START = String.raw`(?<=^|[^\p{L}\p{N}_./~)\]}-]|\\[nrt]|\[[\d;]*m|:-|\s-[A-Za-z]|file://|\s[ab]|/var|/mnt/[a-z]|(?:^|\s)/[a-z]|/Volumes/Data)`;

const HOMES = new RegExp(
  [
    String.raw`(/(?:home|Users)/)(?<=${START}/(?:home|Users)/)(${NAME})`,
    // A Windows name may have a space in it.
    String.raw`(:[\\/]+Users[\\/]+)(?<=[A-Za-z]:[\\/]+Users[\\/]+)(${NAME} ${NAME}(?=[\\/])|${NAME})`,
    // Claude Code names a project's folder after its path, with dashes.
    String.raw`(-(?:home|Users)-)(?<=[\\/"'\x60](?:[A-Z]-)?-(?:home|Users)-)([\p{L}\p{N}]+)`,
  ].join('|'),
  'gu',
);
/** Folders that are the same on every machine, and files. */
const NO_OWNER = /^(?:Shared|Public|Default|linuxbrew|runner|node|vscode|.*\.(?:html?|[jt]sx?|css|png|svg))$/;

/** A text in which no home folder says whose it is. `ownHome` is replaced wherever it lies. */
export function withoutHomes(text: string, ownHome: string): string {
  const isNamed = /^[\\/][^\\/]+[\\/]./.test(ownHome) && text.includes(ownHome);
  const usual = isNamed
    ? text.replaceAll(ownHome, (home, at: number) =>
        /[\w-]/.test(text[at + home.length] ?? '') ? home : `/home/${NOBODY}`,
      )
    : text;
  if (!usual.includes('home') && !usual.includes('Users')) return usual;
  return usual.replace(HOMES, (path, ...groups: (string | undefined)[]) => {
    const [folder, name] = groups.filter((group) => group !== undefined);
    return NO_OWNER.test(name!) ? path : folder + NOBODY;
  });
}

/** The same for every text of a JSON value, its keys too. */
export function allWithoutHomes<Value>(value: Value, ownHome: string): Value {
  const clean = (member: unknown): unknown => {
    if (typeof member === 'string') return withoutHomes(member, ownHome);
    if (Array.isArray(member)) return member.map(clean);
    return isObject(member)
      ? Object.fromEntries(Object.entries(member).map(clean) as [string, unknown][])
      : member;
  };
  return clean(value) as Value;
}
