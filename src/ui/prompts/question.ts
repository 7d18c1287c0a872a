import { span } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import type { Outcome } from '../state/press.ts';
import type { Prompt } from './prompt.ts';

export interface Question {
  question: string;
  verb: string;
  /** Only `y` agrees, where an Enter may have been typed ahead for something else. */
  needsY?: boolean;
  onAnswer: (isYes: boolean) => Outcome;
}

/** Asks for a yes or a no. */
export function questionPrompt({ question, verb, needsY, onAnswer }: Question): Prompt {
  return {
    scope: 'question',
    words: { agree: verb },
    model: (width) => ({ type: 'question', lines: [...wrap([span(`${question} (y/n)`, 'bold')], width)] }),
    agree: () => onAnswer(true),
    submit: () => (needsY ? undefined : onAnswer(true)),
    cancel: () => onAnswer(false),
  };
}
