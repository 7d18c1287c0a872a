import { redact } from '../secrets/redact.ts';

const NAME = /^[\w.:/@<>+-]{1,128}$/;

/** Whether something that names a thing is only a name: no sentence and no secret. */
export const isPlainName = (text: string): boolean => NAME.test(text) && redact(text) === text;
