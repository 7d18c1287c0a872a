import { mayHoldSecret, redact } from '../secrets/redact.ts';
import { memoised } from '../text/memo.ts';

const NAME = /^[\w.:/@<>+-]{1,128}$/;

const holdsNoSecret = memoised((name) => redact(name) === name, 4096);

/** Whether something that names a thing is only a name: no sentence and no secret. */
export const isPlainName = (text: string): boolean => NAME.test(text) && holdsNoSecret(text);

/** A quicker way to know it of many. False also where only a closer look can tell. */
export const arePlainNames = (texts: readonly (string | number)[]): boolean =>
  texts.every((text) => typeof text === 'string' && NAME.test(text)) && !mayHoldSecret(JSON.stringify(texts));

/** The same as `isPlainName` for a few words that a reader has put together, such as the type of a record. */
export const isPlainPhrase = (text: string): boolean =>
  text.length < 80 && text.split(/[ (),']+/).every((word) => word === '' || isPlainName(word));
