import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Actions } from './action.ts';

export function answeringActions({
  prompts,
  views,
}: Uses<'prompts' | 'views'>): Actions<
  'type' | 'submit' | 'cancel' | 'agree' | 'complete' | 'completeBack' | 'ignorePaste'
> {
  return {
    type: (press) => (prompts.top ?? views.top).type?.(press),
    submit: (press) => prompts.top?.submit(press),
    cancel: () => prompts.top?.cancel(),
    agree: () => prompts.top?.agree?.(),
    complete: () => prompts.top?.complete?.(1),
    completeBack: () => prompts.top?.complete?.(-1),
    ignorePaste() {
      throw new Refusal('Pasted text is ignored here; press / to search for it');
    },
  };
}
