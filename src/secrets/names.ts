import { clueScanner } from './clues.ts';

/**
 * What a name says of its value.
 * - `password`: it is a secret, and may be a plain word.
 * - `key`: it is a secret, and is not a plain word.
 * - `pass`: it is a password, unless it is a plain word.
 * - `token`: it is one if it looks random.
 * - `doubtful`: even a random value is often something else.
 */
export type Meaning = 'password' | 'key' | 'pass' | 'token' | 'doubtful';

/** What shows that a word of everyday speech is a name: it is joined to another, or something is given to it. */
const AS_NAME = String.raw`[\w.-]{0,64}(?:$|[\t\\"'\x60\]:=>(*]| {1,40}[:=|?])`;

/** Every name with a meaning holds one of these words. */
export const NAME_CLUES =
  'pass pwd _pw bindpw rootpw secret psk -signature sessid jsessionid key token auth cred cookie'.split(' ');

/** The same words, where they are used as names. */
export const NAME_HINT = [
  'passw|passph|pwd|_pw|bindpw|rootpw|secret|psk|[zg]-signature|phpsessid|jsessionid',
  String.raw`(?:pass(?!e[ds]|ing|ive|age)|key(?!word|board|map|bind)|token(?!iz|s)|auth(?!or(?!iz)|en)|cred(?!it)|cookie)(?=${AS_NAME})`,
  String.raw`(?:pass|key|token)(?:(?<=[\w.-](?:pass|key|token)|(?:api|access|set) (?:key|token))(?= )|(?=_| is ))`,
].join('|');

const PASS_OWNERS =
  'db|database|sql|pg|postgres|mariadb|mongo|mongodb|redis|rabbitmq|rabbit|mq|amqp|mqtt|smtp|imap|mail|ftp|ssh|ldap|bind|admin|root|user|login|auth|proxy|vpn|wifi|store|key|registry|docker|default|sudo|become|require';
const KEY_OWNERS =
  'secret|access|private|priv|signing|encryption|encrypt|master|account|licen[sc]e|app|application|client|subscription|shared|auth|admin|service|role|consumer|deploy|write|hmac|aes|jwt|functions|webhook';
const TOKEN_OWNERS = 'access|refresh|auth|api|bearer|session|bot|private|security|github|gitlab|slack|npm';

/** Each is tried on a name in snake case. The first that fits decides. */
const MEANINGS = (
  [
    [
      'password',
      `passw(?:or)?d|pass_?phrase|(?:${PASS_OWNERS})_?(?:pass|pwd?)|_pwd|masterauth|rediscli_auth`,
    ],
    ['key', `api_?keys?|secret(?:_?access)?(?:_?key)?|private_?key|(?:${TOKEN_OWNERS})_?token|(?<![a-z])psk`],
    ['token', `token|(?:${KEY_OWNERS})_?key|(?<![a-z])(?:pass|pwd|auth|creds?)|authorization|credentials?`],
    ['token', 'x_(?:amz|goog)_signature|(?:php|j)sess(?:ion)?id'],
    ['doubtful', '_keys?|secrets|passwords|cookies?'],
  ] as const
).map(([meaning, words]) => [meaning, new RegExp(`(?:${words})(?![a-z])`)] as const);

/** `has_password` says something about a secret, and `page_token` is none. */
const HARMLESS_BEFORE =
  /^(?:has|is|uses?|needs|requires?|show|hide|forgot|no)_|(?<![a-z])(?:(?:page|next|cursor|continuation|sync|resume|cancel(?:lation)?|pagination|idempotency|design|[be]os|pad)_?token|(?:public|pub|publishable|site|cache|idempotency|sort|primary|foreign|partition|row|object|dedupe?|routing|host|gpg)_?key)/;
const HARMLESS_AFTER =
  /_(?:file(?:name)?|path|dir|ur[il]|endpoint|host|port|names?|ids?|arn|ref|type|kind|len(?:gth)?|size|count|min|max|ttl|expir[a-z]*|timeout|at|policy|field|label|header|prefix|env|var|hash|digest|sha|fingerprint|checksum|version|mode|method|algorithm|format|pattern|regexp?|hint|prompt|message|error|user(?:name)?|address|encoder|hasher|provider|manager|strategy|stdin|command|cmd)(?![a-z])/;
/** Endings that only say which of several secrets this is. */
const NEUTRAL_AFTER =
  /^(?:_?\d+|_(?:prod(?:uction)?|dev(?:elopment)?|stag(?:e|ing)|test|qa|uat|live|local|ci|old|new|current|previous|primary|secondary|backup|main|admin|root|replica|readonly|r[ow]|eu|us|value|string|data|base|b|v|hex|raw|plain|confirm(?:ation)?|wo))*$/;

function classify(name: string): Meaning | undefined {
  const snake = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[-. ]+/g, '_')
    .replace(/^_+|_+$/g, '')
    .toLowerCase();
  if (/^(?:pass|pwd)$/i.test(name)) return 'pass';
  if (HARMLESS_BEFORE.test(snake)) return undefined;
  for (const [meaning, pattern] of MEANINGS) {
    const found = pattern.exec(snake);
    if (!found) continue;
    const after = snake.slice(found.index + found[0].length);
    if (NEUTRAL_AFTER.test(after)) return meaning;
    // In `auth.db.name` the last word decides, and so it does in `secret.user.token`.
    const last = classify(after);
    if (last) return last;
    if (HARMLESS_AFTER.test(after)) return undefined;
    if (meaning === 'password' || meaning === 'key') return 'token';
    return name === name.toUpperCase() ? 'doubtful' : undefined;
  }
  return undefined;
}

const cluesIn = clueScanner([{ clues: NAME_CLUES }]);
const HAS_HINT = new RegExp(NAME_HINT, 'i');
const known = new Map<string, Meaning | undefined>();

export function meaningOf(name: string): Meaning | undefined {
  if (name.length > 96 || name.includes('[REDACTED')) return undefined;
  if (!known.has(name)) {
    if (known.size >= 4096) known.clear();
    known.set(name, cluesIn(name).length > 0 && HAS_HINT.test(name) ? classify(name) : undefined);
  }
  return known.get(name);
}
