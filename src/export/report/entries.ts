import { valuesIn } from '../../index/field-types.ts';
import type { Link } from '../../index/label-links.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { kindOf } from '../../model/beads-shape.ts';
import { isClose, isUnexplained } from '../../model/change.ts';
import { heldAmong, isTag, verdictIn } from '../../model/labels.ts';
import { reasonOf } from '../../model/step-text.ts';
import { is, type Step } from '../../model/step.ts';
import { grouped } from '../../text/format.ts';
import type { Quoter } from './quoting.ts';

export const MARKS = { good: '✅', bad: '❌', disputed: '⚖️' };
const MOST_NAMED = 8;

/** What a step did, as a verb, and the text that says most of it. */
export function gistOf(step: Step): [verb: string, text: unknown] {
  const { body, prompt, response, error } = step;
  if (body.type === 'change')
    return isClose(body)
      ? isUnexplained(body)
        ? ['closed with no reason', '']
        : ['closed:', body.reason]
      : ['changed:', `${body.field}: ${body.from} → ${body.to}${body.reason && ` (${body.reason})`}`];
  if (body.type === 'session') return ['session', body.title ?? prompt];
  if (body.type === 'tool-call') {
    const { action, input } = body;
    return ['call', action?.commands[0] ?? action?.edits[0]?.path ?? action?.reads?.[0] ?? input ?? error];
  }
  const asked = prompt || (body.type === 'turn' && body.task);
  return asked ? ['asked', asked] : ['', response || reasonOf(step) || error || kindOf(body)];
}

/** Writes entries, each of which stands for the records that repeat it. */
export class EntryWriter {
  readonly #index: LogIndex;
  readonly #quoter: Quoter;

  constructor(index: LogIndex, quoter: Quoter) {
    this.#index = index;
    this.#quoter = quoter;
  }

  /** The issue, and what happened. */
  gist(record: number, most = 110): string {
    const step = this.#index.require(record);
    const [verb, text] = gistOf(step);
    const issue = is(step, 'change') || !step.session ? step.issues?.[0] : undefined;
    const tool = is(step, 'tool-call') ? step.body.tool : '';
    const span = (value: unknown, length: number): string => this.#quoter.span(value, length);
    return [span(issue, 40), verb, span(tool, 40), span(text, most)].filter(Boolean).join(' ');
  }

  /** The reason that says most for a tag: its own, or else the ruling's, or the case against. */
  bestReason(record: number, tag: string | undefined): string {
    const reasons = this.#index.labels.standing(record).filter(({ reason }) => reason !== '');
    const link =
      reasons.find(({ value }) => value.toLowerCase() === tag?.toLowerCase()) ??
      reasons.find(({ isRuling }) => isRuling) ??
      reasons.find(({ value }) => verdictIn(value) === 'bad') ??
      reasons[0];
    return link ? `${this.#quoter.span(link.reviewer, 40)}: ${this.#quoter.span(link.reason, 160)}` : '';
  }

  line(records: readonly number[]): string {
    const first = records[0]!;
    const signals = this.#index.findings.namesOf(first).map((name) => `⚑ ${name}`);
    const parts = [this.gist(first), ...signals, this.bestReason(first, undefined), this.#repeats(records)];
    return `- ${parts.filter(Boolean).join(' · ')}`;
  }

  /** With each reviewer's verdict and reason. */
  dispute(records: readonly number[]): string {
    const first = records[0]!;
    const head = [this.gist(first), this.#repeats(records)].filter(Boolean).join(' · ');
    return [`- ${this.#markOf(first)} ${head}`, ...this.#opinions(first).map((line) => `  ${line}`)].join(
      '\n',
    );
  }

  /** All that it takes to check a finding. */
  whole(records: readonly number[]): string {
    const [index, quoter, first] = [this.#index, this.#quoter, records[0]!];
    const step = index.require(first);
    const { body } = step;
    const facts = [
      step.id,
      step.at?.slice(0, 16).replace('T', ' '),
      step.actor,
      step.model,
      step.exitCode ? `exit ${step.exitCode}` : '',
    ];
    const title = index.titles.get(step.issues?.[0] ?? '');
    const heading =
      is(step, 'change') && title
        ? `${quoter.span(step.issues![0])} ${quoter.span(title, 90)}`
        : this.gist(first, 70);
    const paragraphs = [
      `#### ${this.#markOf(first)} ${heading}`,
      this.#opinions(first).join('\n'),
      ...quoter.block('Prompt', step.prompt || (body.type === 'turn' ? body.task : '')),
      ...quoter.block('Input', body.type === 'tool-call' ? body.input : ''),
      ...quoter.block('Response', step.response),
      ...(is(step, 'change') && !isClose(body)
        ? quoter.block('Change', gistOf(step)[1])
        : quoter.block(isClose(body) ? 'Closed with' : 'Reason', reasonOf(step))),
      ...quoter.block('Error', step.error),
      ...index.labels.standing(first).flatMap(({ correction }) => quoter.block('Better answer', correction)),
      [
        ...facts.map((fact) => quoter.span(fact)),
        ...index.findings.namesOf(first).map((name) => `⚑ ${name}`),
        index.isChanged(first) && '**changed since it was judged**',
        this.#repeats(records),
      ]
        .filter(Boolean)
        .join(' · '),
    ];
    return paragraphs.filter(Boolean).join('\n\n');
  }

  #markOf(record: number): string {
    const verdict = this.#index.verdictOf(record);
    return verdict ? MARKS[verdict] : '📝';
  }

  #opinions(record: number): string[] {
    const { labels } = this.#index;
    const standing = labels.standing(record);
    const saying = (link: Link): string => {
      if (link.isNote) return 'notes';
      if (isTag(link)) return `tags it ${this.#quoter.span(link.value)}`;
      const verdict = verdictIn(link.value)!;
      if (link.isRuling) return `**rules ${verdict}**`;
      return standing.includes(link) ? `says ${verdict}` : `said ${verdict} (overruled)`;
    };
    return heldAmong(labels.history(record)).map((link) => {
      const reason = link.reason && `: ${this.#quoter.span(link.reason, 600)}`;
      return `- ${this.#quoter.span(link.reviewer)} ${saying(link)}${reason}`;
    });
  }

  #repeats([, ...others]: readonly number[]): string {
    if (others.length === 0) return '';
    const issues = [...new Set(others.flatMap((record) => valuesIn(this.#index.valueOf('issue', record))))];
    const named = issues.slice(0, MOST_NAMED).map((issue) => this.#quoter.span(issue));
    const list = [...named, ...(issues.length > MOST_NAMED ? ['…'] : [])].filter(Boolean).join(', ');
    return `**and ${grouped(others.length)} more like it**${list && `: ${list}`}`;
  }
}
