import { type Certainty, type Finder, QUOTE, startOfWord } from './finder.ts';
import { judge } from './judge.ts';
import { holdsSession, isPlaceholder, looksRandom, shareOfWords } from './looks.ts';

type Judge = (value: string) => Certainty | undefined;

const always: Judge = () => 'sure';
const ifRandom: Judge = (value) => (looksRandom(value) && !isPlaceholder(value) ? 'sure' : undefined);
const unlessStandIn: Judge = (value) => {
  const last = value.slice(value.lastIndexOf('/') + 1);
  return isPlaceholder(last) || shareOfWords(last) > 0.9 ? undefined : 'sure';
};
const asPassword: Judge = (value) => judge('password', value, 'setting');
const asToken: Judge = (value) => judge('token', value, 'setting');

/** HTTP's basic scheme and Docker's settings hold `user:password` in base64. */
const isEncodedLogin = (value: string): boolean =>
  /^[!-~]+:[ -~]+$/.test(Buffer.from(value.slice(0, 256), 'base64').toString('latin1'));

/** A finder's clues, with bars between them, and its hint. */
type Gate = [clues: string, hint?: RegExp];

/** The secret is the pattern's group `it`, or else the whole match. */
function place(kind: string, [clues, hint]: Gate, source: string, flags: string, certaintyOf: Judge): Finder {
  let pattern: RegExp | undefined;
  return {
    clues: clues.split('|'),
    hint,
    *find(text) {
      pattern ??= new RegExp(source, `dg${flags}`);
      for (const match of text.matchAll(pattern)) {
        const [start, end] = match.indices!.groups?.it ?? match.indices![0]!;
        const certainty = certaintyOf(text.slice(start, end));
        if (certainty) yield { start, end, kind, certainty };
      }
    },
  };
}

const raw = String.raw;
const ASSIGNS = raw`${QUOTE}?\]?[ \t]{0,20}(?:=>|[:=,])?[ \t]{0,20}${QUOTE}?`;
const LINE_START = raw`(?:^|\\n|[\s"'])`;
const IN_QUOTES = raw`\\?["'](?<it>[^\n"'\\]{1,200})\\?["']`;

// Every repeat has an upper bound: an open one overflows the pattern's stack on a value of some megabytes.
/** Secrets that are known by their shape, or by what surrounds them. */
export const PLACES: readonly Finder[] = [
  // Its lines may be numbered, quoted or part of a diff, and its end may be cut off.
  place(
    'private-key',
    ['PRIVATE KEY'],
    raw`-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=(?:(?!-----)[^]){0,160}?[A-Za-z0-9+/]{40})(?:(?:(?!-----BEGIN)[^]){0,16000}?-----END [A-Z\d ]{0,32}-----|(?:[^]{1,40}?[A-Za-z0-9+/]{24,4096}={0,2}){1,400})`,
    '',
    always,
  ),
  place(
    'private-key',
    ['Private-Lines'],
    raw`Private-Lines: \d{1,3}(?:\s|\\[rn]){1,2}(?<it>(?:(?:\s|\\[rn]){0,2}[A-Za-z0-9+/=]{20,80}){1,100})`,
    '',
    always,
  ),
  place('private-key', ['LS0tLS1CRUdJTi'], 'LS0tLS1CRUdJTi[A-Za-z0-9+/]{40,16000}={0,2}', '', (value) =>
    Buffer.from(value.slice(0, 64), 'base64').includes('PRIVATE') ? 'sure' : undefined,
  ),
  place(
    'jwt',
    ['eyJ'],
    raw`${startOfWord(['eyJ'], '[-_]')}[\w-]{8,1024}\.(?:ey[\w-]{4,16384}\.[\w-]{8,4096}|[\w-]{0,1024}(?:\.[\w-]{12,16384}){3})`,
    '',
    always,
  ),
  place(
    'slack-webhook',
    ['hooks.slack.com'],
    raw`hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{20,4096}`,
    '',
    unlessStandIn,
  ),
  place(
    'webhook',
    ['/api/webhooks/|webhook.office.com|hooks.zapier.com'],
    raw`(?:discord(?:app)?\.com/api/webhooks/\d{1,24}/|webhook\.office\.com/webhookb2/|hooks\.zapier\.com/hooks/catch/)(?<it>[\w@/-]{12,400})`,
    '',
    unlessStandIn,
  ),
  place('telegram-token', [':AA', /\d:AA/i], raw`(?<!\d)\d{8,12}:AA[\w-]{30,40}`, '', ifRandom),
  place(
    'discord-token',
    ['.G', /\.G[\w-]{5}\./],
    raw`(?<![\w-])[MNO][\w-]{23,27}\.G[\w-]{5}\.[\w-]{27,40}`,
    '',
    ifRandom,
  ),
  place('azure-secret', ['Q~'], raw`(?<![\w~.-])[\w~.-]{3}\dQ~[\w~.-]{31,34}`, '', always),
  place('terraform-token', ['.atlasv1.'], raw`[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{50,100}`, '', ifRandom),
  place('mailchimp-key', ['-us', /-us\d/i], raw`(?<!\w)[\da-f]{32}-us\d\d?(?!\w)`, '', ifRandom),
  place('airtable-token', ['pat', /pat[a-z\d]{14}\./i], raw`\bpat[A-Za-z\d]{14}\.[\da-f]{64}`, '', always),
  place(
    'resend-key',
    ['re_', /re_[a-z\d]{8}_[a-z\d]{20}/i],
    raw`\bre_[A-Za-z\d]{8}_[A-Za-z\d]{20,32}`,
    '',
    ifRandom,
  ),
  place(
    'authorization',
    ['authorization'],
    raw`authorization${ASSIGNS}(?:bearer|basic|token|api-?key|bot|key|ssws|oauth|ntlm|negotiate|splunk|[a-z]{2,12}-(?:key|token)) {1,8}(?<it>[\w.~+/|:-]{7,4096}[\w+/-]={0,2})`,
    'i',
    (value) =>
      isEncodedLogin(value)
        ? 'sure'
        : (asToken(value) ??
          (/^[a-z]{20,}$/i.test(value) && !isPlaceholder(value) && shareOfWords(value) < 0.7
            ? 'sure'
            : undefined)),
  ),
  place(
    'bearer-token',
    ['bearer '],
    raw`\bbearer {1,8}(?<it>[\w.~+/|-]{15,4096}[\w~+/-]={0,2})`,
    'i',
    (value) => judge('token', value, 'literal') && 'sure',
  ),
  place(
    'secret',
    ['auth', /auth[\\"'\x60]{0,8} ?[:=]/i],
    raw`auth${QUOTE}? ?[:=] ?${QUOTE}?(?<it>[A-Za-z\d+/]{10,400}={0,2})`,
    '',
    (value) => (isEncodedLogin(value) ? 'sure' : undefined),
  ),
  place(
    'cookie',
    ['cookie|curl ', /cookie|-b /i],
    raw`(?:\bcookie${QUOTE}?: {0,8}|--cookie |curl [^\n]{0,200}?-b |\.cookie = )${QUOTE}?(?<it>[\w.-]{1,64}=[^\r\n"'\\\x60]{8,4096})`,
    'i',
    (value) => (holdsSession(value) ? 'sure' : undefined),
  ),
  // A port before the at sign, or an image's digest after it, shows that this is no login.
  place(
    'password',
    ['://|:\\/|:\\\\/', /:\\{0,2}\/\\{0,2}\/[^\s:/@]{0,600}:(?!\d{1,5}\/)/i],
    raw`:\\?/\\?/[^\s:/@"'?#]{0,100}:(?!\d{1,5}[/?#,;])(?<it>[^\s/"'?#]{1,200}|[^\s"'@:]{1,200})@(?!sha\d{3}:)[\w[$]`,
    '',
    asPassword,
  ),
  place(
    'password',
    ['://', /:\/\/[\w-]{20,200}(?::[\w-]{0,20})?@/i],
    raw`https?://(?<it>[\w-]{20,200})(?::(?:x-oauth-basic)?)?@(?![\w.-]{0,40}sentry\.io)\w`,
    '',
    ifRandom,
  ),
  place('password', ['@tcp('], raw`\w:(?<it>[^\s:"']{1,200})@tcp\(`, '', asPassword),
  place(
    'password',
    ['jdbc:oracle'],
    raw`jdbc:oracle:\w{1,8}:\w{1,64}/(?<it>[^\s@"']{1,200})@`,
    '',
    asPassword,
  ),
  place(
    'secret',
    ['sig=|signature=|key=|code=|hmac='],
    raw`(?:[?&;]|\\u0026|, ?(?=signature))(?:sig|signature|key|code|hmac)=(?<it>[\w%+/.~-]{20,4096}={0,2})`,
    'i',
    ifRandom,
  ),
  place(
    'secret',
    ['jwt.|getConnection('],
    raw`(?:jwt\.(?:sign|verify|encode|decode)\((?:\w{1,40}|\{[^\n}]{0,200}\})|getConnection\([^\n,]{1,200},[^\n,]{1,80}), ?${IN_QUOTES}`,
    '',
    (value) => judge('password', value, 'bare'),
  ),
  place('secret', ['kty'], raw`"kty\\?":[^{}]{0,1600}?"[dk]\\?": ?\\?"(?<it>[\w-]{20,4096})`, '', ifRandom),
  // Redis
  place(
    'password',
    ['AUTH '],
    raw`(?:^|\n|> )AUTH (?:\w{1,32} )?(?<it>[^\s"']{8,200})(?:\r?\n|$)`,
    '',
    asToken,
  ),
  // .netrc
  place(
    'password',
    ['password'],
    raw`\b(?:machine|login)\s{1,20}\S{1,200}(?<=(?:machine\s{1,20}\S{1,200}\.\S{1,40}|(?:machine\s{1,20}\S{1,200}|default)\s{1,20}login\s{1,20}\S{1,200}))\s{1,20}password[ \t]{1,20}(?<it>[^\s"'\\]{1,400})`,
    '',
    asPassword,
  ),
  // .pgpass
  place(
    'password',
    [':543|:643|:6543:|:25060:|:*:', /:(?:[56]43\d|6543|25060|\*):/i],
    raw`${LINE_START}[\w.*-]{1,200}:(?:[56]43\d|6543|25060|\*):[\w*-]{1,64}:[\w.@*-]{1,64}:(?<it>[^\s"']{1,200})`,
    '',
    asPassword,
  ),
  place(
    'password',
    ['identified by|identified with|password'],
    raw`(?:identified (?:with \w{1,40} )?by|(?:(?:user|role) \S{1,80}|with|login|encrypted|superuser|createdb) password|set password for \S{1,120} ?=(?: password)?)[ (]{1,2}[NE]?${IN_QUOTES}`,
    'i',
    asPassword,
  ),
  place('password', ['IDENTIFIED BY '], raw`IDENTIFIED BY (?<it>\w[\w#$]{3,64})`, '', (value) =>
    judge('password', value, 'bare'),
  ),
  place(
    'password',
    ['chpasswd'],
    raw`echo ["']?\w{1,32}:(?<it>[^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd`,
    '',
    asPassword,
  ),
  place(
    'password',
    ['sudo -S|-stdin'],
    raw`(?:echo|printf) (?:-n )?["']?(?<it>[^\s"'|]{1,400})["']? ?\| ?(?:sudo -S|[^\n|]{1,120}--password-stdin)`,
    '',
    asPassword,
  ),
  place(
    'password',
    ['auth|login|credential', /(?:auth|login|credentials?)(?: ?= ?)?\(/i],
    raw`(?:[Aa]uth|\.login|Credentials?)(?: ?= ?)?\(["'][^\n"']{1,80}["'], ?${IN_QUOTES}\)`,
    '',
    (value) => judge('password', value, 'bare'),
  ),
];
