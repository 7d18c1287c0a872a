export interface SecretRule {
  name: string;
  /** Something every match contains, as a pattern. A rule is tried only on text that has its hint. */
  hint: string;
  /** The whole match is the secret, apart from a group named `kept` at its start. */
  pattern: RegExp;
  isSecret?: (value: string, kept: string) => boolean;
}

// Every repeat has an upper bound: an open one overflows the pattern's stack on a value of some megabytes.

/** Not in the middle of a word, though it may follow a colour code or an escape. */
const START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]|\[[\d;]{0,12}m|%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}))`;

function token(name: string, prefix: string, rest: string): SecretRule {
  return { name, hint: prefix, pattern: new RegExp(`${START}(?:${prefix})${rest}`, 'g') };
}

export const isPlaceholder = (value: string): boolean =>
  /^(?:\$\{|\$\(|\$[A-Z_]+\d?$|\$[a-z_]+$|[<{[]|%(?:\w+%|s|\(.*)$|[*xX.•…]+$|[Yy]our[-_ ]|YOUR_)/.test(value);

/** Names change between letters and digits, or between cases, far less often than random text does. */
export function looksRandom(value: string): boolean {
  const isMixed = (run: string): boolean =>
    (run.match(/[a-z]\d|\d[a-z]|[a-z][A-Z]|[A-Z]\d|\d[A-Z]/g)?.length ?? 0) >= Math.max(3, run.length / 8) &&
    !/^(?:[A-Za-z][a-z]+(?![a-z])|\d+(?!\d))+$/.test(run.slice(0, 24));
  return !isPlaceholder(value) && (value.slice(0, 4096).match(/[A-Za-z0-9]{10,64}/g) ?? []).some(isMixed);
}

const isHashOrUuid = (value: string): boolean => /^[0-9a-f-]+$/i.test(value);
const isDottedName = (value: string): boolean => /^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$/.test(value);
const isPathOrTime = (value: string): boolean =>
  /^(?:[~.]?\/[A-Za-z][a-z.]+\/|\w+=\w|[a-z]+\/[0-9a-f]+$|[\w.-]+\/[\w./-]+\.\w{1,4}$|\d{4}-\d\d-\d\d|\d+:)/.test(
    value,
  );

const TOKEN_OWNERS = 'access|refresh|auth|api|bearer|session|bot|private|security|github|gitlab|slack|npm';

/** Names that mean a secret, whatever the value looks like. */
export const SURE_NAMES = `api[-_ ]?key|secret(?:[-_]?access)?(?:[-_]?key(?:_base)?)?|passw(?:or)?d|passphrase|private[-_]?key|(?:${TOKEN_OWNERS})[-_]?token`;
/** Names that as often mean something else, so that the value has to look like a secret too. */
export const DOUBTFUL_NAMES = `(?<!(?:page|next|cursor|continuation)[-_]?)token|(?<!(?:public|cache|idempotency|sort|primary)[-_]?)(?<=[-_]|account)key|[-_]pass|\\bauth|authorization|credentials?|x-amz-signature`;

export function isSecretUnderDoubtfulName(name: string, value: string): boolean {
  // A hash or a UUID is taken for a secret only in a header or an environment variable.
  const isSetting = name === name.toUpperCase() || /authorization/i.test(name);
  return looksRandom(value) && !isPathOrTime(value) && (isSetting || !isHashOrUuid(value));
}

/** No word is this long. */
const isUnbroken = (value: string): boolean => /[A-Za-z0-9]{20}/.test(value) && !isPlaceholder(value);

const QUOTE = String.raw`(?:\\{0,3}["'\x60])`;
const ASSIGNS = String.raw`${QUOTE}?\]?(?:: ?str(?:ing)?(?= ?=))?[ \t]{0,20}(?:=>|:=|:\*\*|[:=])[ \t]{0,20}`;
const VALUE = String.raw`(?:(?<=["'\x60])[^\s"'\\\x60]{6,4096}|(?=(?<bare>[^\s"'\\,;&()<>[\]\x60]{8,4096}))\k<bare>(?![([]))`;

/** In code and prose a name is followed by another name, so only a literal or a random value counts. */
function isAssignedSecret(value: string, kept: string): boolean {
  if (isPlaceholder(value) || isPathOrTime(value) || isDottedName(value)) return false;
  // `api_key=key_v2` in a call passes a variable, where `API_KEY=` sets one.
  if (/[a-z]=$/.test(kept) && /^[a-z]+(?:_[a-z]+\d?)+$/.test(value)) return false;
  const isLiteral = /["'>]$|\w=$|^--/.test(kept) || /^[a-z0-9]+$|^\w+[!@#%^*]/.test(value);
  return (
    looksRandom(value) || (isLiteral && (isUnbroken(value) || (/\d/.test(value) && /[a-z]/i.test(value))))
  );
}

export const SECRET_RULES: readonly SecretRule[] = [
  {
    // Its lines may be numbered, quoted or part of a diff, and its end may be cut off.
    name: 'private-key',
    hint: 'PRIVATE KEY',
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=[^]{0,160}?[A-Za-z0-9+/]{40})(?:[^]{0,16000}?-----END [A-Z ]{0,32}-----|(?:[^]{1,40}?[A-Za-z0-9+/]{24,4096}={0,2}){1,400})/g,
  },
  token('anthropic-key', 'sk-ant-', String.raw`[\w-]{20,4096}`),
  token(
    'openai-key',
    'sk-',
    String.raw`(?:(?:proj|svcacct|admin)-[\w-]{32,4096}|(?:or-v1-)?[A-Za-z0-9]{20}[\w-]{0,4096})`,
  ),
  token('stripe-key', '[sr]k_(?:live|test)_', '[A-Za-z0-9]{16,4096}'),
  token('google-key', 'AIza', String.raw`[\w-]{35,4096}`),
  token('google-token', String.raw`ya29\.|GOCSPX-`, String.raw`[\w.-]{19,4096}[\w-]`),
  token('aws-key', 'AKIA|ASIA', '[A-Z0-9]{16}(?![A-Za-z0-9])'),
  token('github-token', 'gh[pousr]_', '[A-Za-z0-9]{30,4096}'),
  token('github-token', 'github_pat_', String.raw`\w{30,4096}`),
  token('gitlab-token', 'glpat-', String.raw`[\w-]{20,4096}`),
  token('slack-token', 'xox[abeprs]-|xapp-', String.raw`\d[\w-]{9,4096}`),
  token(
    'slack-webhook',
    String.raw`hooks\.slack\.com/`,
    String.raw`(?:services|workflows|triggers)/[\w/]{20,4096}`,
  ),
  token('npm-token', 'npm_', '[A-Za-z0-9]{36,4096}'),
  token('hugging-face-token', 'hf_', '[A-Za-z0-9]{34,4096}'),
  token('groq-key', 'gsk_', '[A-Za-z0-9]{48,4096}'),
  token('jwt', 'eyJ', String.raw`[\w-]{8,1024}\.ey[\w-]{4,16384}\.[\w-]{8,4096}`),
  {
    name: 'authorization',
    hint: 'authorization',
    pattern: new RegExp(
      String.raw`(?<kept>authorization${ASSIGNS}${QUOTE}?(?:bearer|basic|token|apikey|bot) {1,8})[\w.~+/-]{8,4096}={0,2}`,
      'gi',
    ),
    isSecret: (value) =>
      !isPlaceholder(value) && !/^(?:[A-Z]?[a-z-]{0,18}\.?|[A-Z_]+|\w+(?:\.[a-z_]+)+)$/.test(value),
  },
  {
    name: 'bearer-token',
    hint: 'bearer ',
    pattern: /(?<kept>\bbearer {1,8})[\w.~+/-]{15,4096}[\w~+/-]={0,2}/gi,
    isSecret: (value) => looksRandom(value) || isUnbroken(value),
  },
  {
    name: 'cookie',
    hint: 'cookie',
    pattern: /(?<kept>\bcookie\\?["']?: {0,8}\\?["']?)[\w.-]{1,64}=[^\r\n"'\\]{8,4096}/gi,
    isSecret: looksRandom,
  },
  {
    name: 'password',
    hint: '@',
    pattern: /(?<kept>:\\?\/\\?\/[^\s:/@"'?#]{0,100}:)(?:[^\s/"'?#]{1,200}|[^\s"'@]{1,200})(?=@[\w[])/g,
    // A port, and then some text with an at sign in it, is no password.
    isSecret: (value) => !isPlaceholder(value) && !/^\d{1,5}[/?#,;]/.test(value),
  },
  {
    name: 'password',
    hint: '@',
    pattern: /(?<kept>https?:\/\/)[\w-]{20,200}(?=@\w)/g,
    isSecret: looksRandom,
  },
  {
    name: 'password',
    hint: 'curl ',
    pattern:
      /(?<kept>\bcurl (?:[^\n&|;]|\\\n){0,200}?(?<![\w-])(?:-[a-zA-Z]{0,4}?u ?|--user[ =])['"]?[^\s:]{1,100}:)[^\s"']{4,4096}/g,
    isSecret: (value) => !isPlaceholder(value),
  },
  {
    // In an environment file a password runs to the end of the word, whatever signs it holds.
    name: 'secret',
    hint: 'PASS',
    pattern: /(?<kept>(?:PASSW(?:OR)?D|_PASS)=)[^\s"'\\]{6,4096}/g,
    isSecret: (value) => !isPlaceholder(value) && !isPathOrTime(value) && !isDottedName(value),
  },
  {
    name: 'secret',
    hint: 'key|secret|passw|passph|token',
    pattern: new RegExp(
      String.raw`(?<kept>(?:${SURE_NAMES})(?:${ASSIGNS}${QUOTE}?|>)|--(?:[a-z]{1,20}-)?(?:${SURE_NAMES}) ${QUOTE}?)${VALUE}`,
      'gi',
    ),
    isSecret: isAssignedSecret,
  },
  {
    name: 'secret',
    hint: 'key|pass|token|auth|credential|x-amz',
    pattern: new RegExp(
      String.raw`(?<kept>(?:${DOUBTFUL_NAMES})${ASSIGNS}${QUOTE}?|--token ${QUOTE}?)${VALUE}`,
      'gi',
    ),
    isSecret: (value, kept) => isSecretUnderDoubtfulName(kept, value),
  },
];
