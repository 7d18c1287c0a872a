import { redact } from '../secrets/redact.ts';

const NAME = /^[\w.:/@<>+-]{1,128}$/;

/** Whether something that names a thing is only a name: no sentence and no secret. */
export const isPlainName = (text: string): boolean => NAME.test(text) && redact(text) === text;

/** The same for a few words that a reader has put together, such as the type of a record. */
export const isPlainPhrase = (text: string): boolean =>
  text.length < 80 && text.split(/[ (),']+/).every((word) => word === '' || isPlainName(word));
