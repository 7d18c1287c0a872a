// What a value looks like, wherever it stands.

/** A value is judged by its start, which keeps the work linear. */
export const JUDGED_LENGTH = 256;

/** Terms whose digits do not make a name any less of a name. */
const TERMS =
  /(?:sha-?|md|base|utf-?|u?int|float|bytes|aes-?|hmac|rsa-?|ed|curve|secp|pkcs|pbkdf|argon|oauth|chacha|poly|ipv|win|[her]s(?=256|384|512))\d{1,5}(?:[kr]1)?|key(?:128|256|512|1024|2048|4096)(?!\d)|b64|x509|x25519|p(?:256|384|521)|k8s|i18n|e2e|auth0|2fa|(?<![a-z\d])(?:s3|ec2|[uiv]\d\d?)(?![a-z\d])/gi;

export const withoutTerms = (value: string): string =>
  value.replace(TERMS, (term) => (/^key/i.test(term) ? 'Key' : 'term'));

const piecesOf = (value: string): string[] => value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

function isWord(piece: string): boolean {
  const vowels = piece.match(/[aeiouy]/gi)?.length ?? 0;
  if (piece.length < 3) return /^(?:a[st]|by|i[dfnst]|my|o[fnr]|to|db)$/i.test(piece);
  return piece.length <= 16 && vowels * 6 >= piece.length && !/[^aeiouy]{5}|q[^u]/i.test(piece);
}

/** How much of the letters and digits of a value reads as words, from 0 to 1. */
export function shareOfWords(value: string): number {
  const pieces = piecesOf(withoutTerms(value.slice(0, JUDGED_LENGTH)));
  return pieces.filter(isWord).join('').length / Math.max(1, pieces.join('').length);
}

export function looksRandom(value: string): boolean {
  const runs = value.slice(0, JUDGED_LENGTH).match(/[A-Za-z0-9]{10,}/g) ?? [];
  return runs.some((run) => {
    const changes = piecesOf(withoutTerms(run)).length;
    if (changes < 4) return run.length >= 24 && /[a-z]/i.test(run) && shareOfWords(run) < 0.3;
    if (run.length >= 20 && changes * 3 >= run.length && /\d/.test(run)) return true;
    return shareOfWords(run) < (/\d/.test(run) ? 0.66 : 0.5);
  });
}

export const isUuid = (value: string): boolean => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);

/** It stands for a secret that is kept elsewhere, or was taken out. */
const REFERENCE =
  /^(?:\\?\$[{(]|\$(?:env:)?(?:[A-Z_][A-Z_\d]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d)(?:$|[-./:[\\])|[<{[(]|#[{[]|%(?:\w+%|[sdvq]$|[({])|@\w+@$|[:@*&!][a-z_]+$|![A-Za-z]+ |!(?:Ref|Sub|GetAtt|vault)|ENC[[(]|(?:env|file|fd|vault|arn|ssm|secretsmanager|sha\d+):|\$(?:2[aby]|argon2\w*|[156y]|apr1)\$|pbkdf2_)|\$\{|\{\{|\{\w*\}|\[REDACTED/;
const STAND_IN =
  /^[*x.•…#_?0-]+$|\*{3}|x{5}|\.{3}|…|(?<![a-z])(?:your|insert|replace|enter)(?![a-z])|^your|change[-_ ]?(?:me|it|this)|replace[-_]?me|placeholder|redacted|(?<![a-z])example(?![a-z])|example(?:key|token)|[-_]here$|^(?:todo|tbd|dummy|fake|mock|sample)(?![a-z\d])/i;

export const isPlaceholder = (value: string): boolean =>
  STAND_IN.test(value) || (REFERENCE.test(value) && !isRandomAfterSign(value));

/** A generated password may begin with a bracket, which it then does not close. */
const isRandomAfterSign = (value: string): boolean =>
  /^[<{[(][^\s>}\])]+$/.test(value) && looksRandom(value) && !value.includes('[REDACTED');

export const isPlaceOrTime = (value: string): boolean =>
  /^(?:(?:~|\.\.?)[/\\]|\/(?:[a-z._-]{2,}|Users|Library)(?:\/|$)|[A-Z]:\\|[a-z][a-z\d+]*:\/\/|[\w.@-]+\/[\w./-]+\.[a-z]{1,4}$|[a-z-]+\/(?:[a-z-]+\/|[a-z-]+$|[\da-f]+$)|[\w.-]+\.(?:pem|key|json|txt|ya?ml|env|p12|pfx|jks|crt|[jt]sx?|py|go|md)(?::\d+)*$|\d{4}-\d\d-\d\d|\d+:|[\^~>=v]*\d+\.\d+(?:\.[\dx]+(?:-[\w.]+)?)?$|\d+(?:ms|[smhd]|px)$)/.test(
    value,
  );

/** What a log says of a check, a schema of a field, or prose of an option. */
export const isCommonWord = (value: string): boolean =>
  /^(?:|true|false|yes|no|on|off|none|null|nil|undefined|empty|(?:un|not ?)?set|ok|allow(?:ed)?|den(?:y|ied)|granted|accepted|approved|pending|rejected|failed|succe(?:ss|eded)|required|optional|missing|present|provided|configured|(?:in)?valid|(?:in)?correct|expired|changed|updated|reset|(?:en|dis)abled|hidden|masked|encrypted|hashed|default|auto|random|generated|prompt|ask|stdin|inherit|include|omit|unknown|n\/a|str(?:ing)?|text|bool(?:ean)?|number|object|value|bearer|basic|flag|option|argument|instead|with|from|when|that|this|then|will|await|read|write)[.,:]?$/i.test(
    value,
  );

/** `db_password`, `P256SecretKey`, `Enter a password`: it speaks of a secret. `password123` is one. */
export const speaksOfSecret = (value: string): boolean =>
  /pass|pwd|secret|key|token|cred|auth|hash/i.test(value) &&
  /^[\p{L}_ .,:'-]+(?:\d|[Vv]\d|[!?])?$/u.test(withoutTerms(value));

export const isDottedName = (value: string): boolean =>
  /^[A-Za-z_$@][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$-]*)+!?$/.test(value) &&
  !/\d{4}$/.test(value) &&
  !value.split('.').some((part) => part.length >= 16 && (looksRandom(part) || shareOfWords(part) < 0.5));

/** Letters with digits or signs among them, as people make passwords and as nobody names a variable. */
export function looksChosen(value: string): boolean {
  const plain = withoutTerms(value);
  return /\p{L}/u.test(plain) && /\d|\w[!@#$%^&*+~]+\w|\w[!@#$%^&*]$/.test(plain);
}

/** As a form that checks passwords wants them: both cases, and digits that are not part of a term. */
export const looksStrong = (value: string): boolean =>
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*(?:\d\d|\d.*[!@#$%]|[!@#$%].*\d|[a-z]\d[a-z]))[^\s:=]{7,64}$/.test(
    withoutTerms(value),
  );

export const holdsSession = (cookies: string): boolean =>
  cookies
    .split(';', 64)
    .some((cookie) => looksRandom(cookie) && !isPlaceholder(cookie.slice(0, JUDGED_LENGTH)));
