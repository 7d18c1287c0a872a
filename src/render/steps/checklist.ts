import { asObjects, asProse, asText, type JsonObject } from '../../text/json.ts';
import { span } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import { item, type Block } from '../document.ts';

const MARKS = new Map([
  ['completed', span('✓ ', 'good')],
  ['in_progress', span('▸ ', 'warn')],
  ['pending', span('☐ ', 'dim')],
]);

export interface Task {
  status: string;
  text: string;
  others: JsonObject;
}

/** The tasks in a value, if it is a plan as coding agents keep them. */
export function tasksIn(value: unknown): Task[] | undefined {
  const tasks = asObjects(value).map(({ status, content, step, ...others }) => ({
    status: asText(status),
    text: [content, step].map(asProse).filter(Boolean).join(' '),
    others,
  }));
  const isPlan = tasks.length > 0 && tasks.length === (value as unknown[]).length;
  return isPlan && tasks.every(({ status, text }) => text && MARKS.has(status)) ? tasks : undefined;
}

export function progressOf(tasks: readonly Task[]): string {
  const done = tasks.filter(({ status }) => status === 'completed').length;
  const current = tasks.find(({ status }) => status === 'in_progress');
  return `${done} of ${tasks.length} done${current ? ` · ${current.text}` : ''}`;
}

export function taskBlock({ status, text, others }: Task): Block {
  const rest = oneLine(Object.values(others).map(asProse).join(' · '));
  return item(MARKS.get(status)!, [span(oneLine(text)), span(rest && ` · ${rest}`, 'dim')]);
}
