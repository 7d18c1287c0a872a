import { bindingFor } from '../keys/table.ts';
import type { Outcome, Press } from '../state/press.ts';
import type { Prompt } from './prompt.ts';
import { questionPrompt, type Question } from './question.ts';

interface ConsentQuestion extends Pick<Question, 'question' | 'verb'> {
  /** `held`: the keys that were typed ahead of the answer. */
  onAnswer: (isYes: boolean, held: readonly Press[]) => Outcome;
  onQuit: () => void;
}

/** A question that comes up in the midst of quick typing. It holds other keys, and a `y` in a reason is no answer. */
export function consentPrompt({ onAnswer, onQuit, ...question }: ConsentQuestion): Prompt {
  const held: Press[] = [];
  let openFields = 0;
  const hold = (press: Press): void => {
    const binding = bindingFor(press.key, 'list');
    if (held.length === 0 && binding?.keys[press.key] === 'quit') return onQuit();
    openFields = openFields > 0 ? openFields - Number(press.key === 'enter') : (binding?.fields ?? 0);
    held.push(press);
  };
  return {
    ...questionPrompt({ ...question, onAnswer: (isYes) => onAnswer(isYes, held) }),
    get scope() {
      return openFields > 0 ? 'heldField' : 'question';
    },
    takes: () => true,
    type: hold,
    submit: hold,
  };
}
