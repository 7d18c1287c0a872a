import { span } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import { hintsRow } from '../rows/hints.ts';
import type { Prompt } from './prompt.ts';

interface RulingQuestion {
  name: string;
  onChoose: (verdict: string) => void;
  onCancel: () => void;
}

const VERDICTS: Readonly<Record<string, string>> = { 1: 'good', 2: 'bad' };

/** Asks which way to rule, on the keys of the verdicts. */
export function rulingPrompt({ name, onChoose, onCancel }: RulingQuestion): Prompt {
  const question = [span(`Ruling on ${name}:  `, 'bold'), ...hintsRow(Object.entries(VERDICTS))];
  return {
    scope: 'question',
    words: {},
    model: (width) => ({ type: 'question', lines: [...wrap(question, width)] }),
    takes: (key) => Object.hasOwn(VERDICTS, key),
    type: ({ key }) => onChoose(VERDICTS[key]!),
    submit: () => undefined,
    cancel: onCancel,
  };
}
