import type { Certainty } from './finder.ts';
import {
  isCommonWord,
  isDottedName,
  isPlaceholder,
  isPlaceOrTime,
  isUuid,
  JUDGED_LENGTH,
  looksChosen,
  looksRandom,
  looksStrong,
  speaksOfSecret,
  withoutTerms,
} from './looks.ts';
import type { Meaning } from './names.ts';

/**
 * How a value is given.
 * - `setting`: in a place that holds nothing but data, as a variable of the environment or an argument does.
 * - `literal`: in quotes, or as a value in JSON.
 * - `bare`: where a variable, a type or the next word of a sentence could stand as well.
 */
export type Form = 'setting' | 'literal' | 'bare';

/** What manuals and tests use, and sometimes a real server. */
const STOCK =
  /^(?:postgres(?:ql)?|mysql|redis|mongo|root|admin|guest|user|foo|bar|foobar|baz|demo|dev|local|wrong\w*|bad|(?:sk-)?(?:test|fake|mock|dummy|invalid)[\w-]{0,64})$/i;

/** A rule of validation, a pattern or a style's class: `min:8|required`, `^.{8,}$`, `text-red-500`. */
const RULE = /^(?:[a-z_]+(?::[\w,]+)?\|[a-z]|\/?\^|\.[*+]|\\{1,2}[udws]|(?:text|bg|border|col)-[a-z]+-\d+$)/;

/** `arg1`, `row_2` and `userInput1` are names. `hunter2` and `s3cret` are not. */
const VARIABLE = /^(?:[a-z]{1,5}|param|value|string|field|[a-z]+[-_A-Z][A-Za-z_-]*)\d$/;

function judgeWords(meaning: Meaning, value: string, form: Form): Certainty | undefined {
  if (form === 'bare')
    return meaning === 'password' && /^[a-z]+(?:-[a-z]+){3,}$/.test(value) ? 'sure' : undefined;
  const isConstant = /^[A-Z]+(?:_[A-Z]+)+$/.test(value);
  const isForPeople = form === 'literal' && /^\p{Lu}.* |[^ -~]/u.test(value);
  if (isConstant || isForPeople) return undefined;
  if (meaning === 'key') return form === 'setting' && /^\S{16}/.test(value) ? 'sure' : 'likely';
  return /^\d+$/.test(value) || (value.length >= 6 && (form === 'setting' || !/^[A-Z][a-z]+$/.test(value)))
    ? 'sure'
    : 'likely';
}

/** `db_password` and `newPassword` are variables, but no variable is spelt `not-my-password` or `Password1!`. */
function judgeSpeaking(meaning: Meaning, value: string, form: Form): Certainty | undefined {
  const isMadeUp = /^(?:[a-z]+(?:-[a-z]+){2,}|(?:my|super|top|very)[a-z]{6,}|[A-Z][A-Za-z]+\d!?)$/.test(
    withoutTerms(value),
  );
  if (!isMadeUp || form === 'bare') return undefined;
  return form === 'setting' && meaning === 'password' ? 'sure' : 'likely';
}

/** Under a name that means a secret, whatever is not plainly something else is one. */
function judgeChosen(meaning: Meaning, value: string, form: Form): Certainty | undefined {
  if (speaksOfSecret(value)) return judgeSpeaking(meaning, value, form);
  if (STOCK.test(value)) return form === 'bare' ? undefined : 'likely';
  if (!looksChosen(value)) return judgeWords(meaning, value, form);
  if (/\s/.test(value)) {
    const isSentence = /^\p{Lu}\p{Ll}+ \p{Ll}+ /u.test(value);
    return form === 'setting' || (meaning === 'password' && !isSentence) ? 'sure' : undefined;
  }
  if (form === 'bare' && VARIABLE.test(value)) return meaning === 'password' ? 'likely' : undefined;
  return value.length >= (meaning === 'password' ? 5 : 8) ? 'sure' : 'likely';
}

function judgeGenerated(meaning: Meaning, value: string, form: Form): Certainty | undefined {
  if (meaning === 'password' || meaning === 'key' || meaning === 'pass' || form === 'setting') return 'sure';
  if (meaning === 'doubtful') return /^[\da-f-]+$|\//i.test(value) ? undefined : 'likely';
  return value.length >= 16 && !isUuid(value) ? 'sure' : 'likely';
}

/** Whether a value that is given under a name is a secret. */
export function judge(meaning: Meaning, whole: string, form: Form): Certainty | undefined {
  const value = whole.slice(0, JUDGED_LENGTH);
  if (value.length < 4 || isCommonWord(value) || isPlaceholder(value) || isPlaceOrTime(value))
    return undefined;
  if (RULE.test(value) && !looksRandom(value)) return undefined;
  if (isDottedName(value) && (form === 'bare' || !looksChosen(value) || speaksOfSecret(value)))
    return undefined;
  if (!/\s/.test(value) && (isUuid(value) || looksRandom(value))) return judgeGenerated(meaning, value, form);
  if (meaning === 'pass')
    return looksChosen(value) && (form !== 'bare' || looksStrong(value))
      ? judgeChosen('password', value, form)
      : undefined;
  if (meaning === 'password' || meaning === 'key') return judgeChosen(meaning, value, form);
  if (meaning === 'doubtful' || form === 'bare' || STOCK.test(value)) return undefined;
  const isNumbered =
    form === 'setting' && /^[\w./!]{8,}$/.test(value) && looksChosen(value) && /\d\d|\d[a-z]+\d/.test(value);
  return looksStrong(value) || isNumbered ? 'sure' : undefined;
}
