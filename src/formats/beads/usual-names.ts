import { is, type Step } from '../../model/step.ts';
import { anyTime } from '../../model/time.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';

const TIMES = [
  'timestamp',
  '@timestamp',
  'time',
  'ts',
  '@t',
  'datetime',
  'asctime',
  'date',
  'createdat',
  'created',
];
const LEVELS = [
  'level',
  'severity',
  'levelname',
  'log.level',
  'loglevel',
  'lvl',
  '@l',
  'severitytext',
  'severity_text',
];
const MESSAGES = ['message', 'msg', '@m', '@mt', 'event', 'text', 'content', 'body', 'log'];

/** By tens, as pino and Bunyan number them. */
const NUMBERED_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal'];
const IS_FAILURE = /^(?:err|fatal|crit|panic|alert|emerg|severe)/;

function levelOf(value: unknown): string | undefined {
  const word = typeof value === 'number' ? NUMBERED_LEVELS[value / 10 - 1] : undefined;
  return word ?? (asText(value).toLowerCase().replace('warning', 'warn') || undefined);
}

/** Gives a record of no known shape its time, level and message. Its entry stays as it was stored. */
export function withUsualNames(step: Step): Step {
  if (!is(step, 'other') || step.body.kind !== 'unknown') return step;
  const record: JsonObject = { ...asObject(step.stored!.fields), ...step.stored };
  const values = new Map(Object.entries(record).map(([name, value]) => [name.toLowerCase(), value]));
  const first = (
    names: readonly string[],
    read: (value: unknown) => string | undefined,
  ): string | undefined => names.map((name) => read(values.get(name))).find(Boolean);
  const level = first(LEVELS, levelOf);
  step.at ??= first(TIMES, anyTime);
  step.status ??= IS_FAILURE.test(level ?? '') ? 'error' : undefined;
  step.body = {
    ...step.body,
    level,
    message: first(MESSAGES, (value) => (typeof value === 'string' ? value : undefined)),
  };
  return step;
}
