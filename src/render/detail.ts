import { kindOf } from '../model/beads-shape.ts';
import { is } from '../model/step.ts';
import { content, folded, line, markdown, prose, section, type Block } from './document.ts';
import { heldAmong, standingAmong, verdictIn } from '../model/labels.ts';
import type { Citation } from '../analysis/cited-commits.ts';
import { causesOf, hasTranscripts } from '../analysis/why.ts';
import type { LogIndex } from '../index/log-index.ts';
import { localTime } from '../text/format.ts';
import { dotted, gap, joined, span, type Line } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import type { Card, Mask, ShownLabel } from './card.ts';
import { citationBlocks } from './commits.ts';
import { durationText, labelSpan } from './outcome.ts';
import { shortId } from './row.ts';
import { briefBlocks, flagBlocks, undoneCloseBlocks } from './evidence.ts';

const MOST_SIDE_BY_SIDE = 3;

function heading({ step, description, title, ms }: Card): Block[] {
  const issues = step.issues?.join(' ') ?? '';
  const subject = joined(
    [span(issues, 'accent'), span(description.subject ?? '', 'accent'), span(oneLine(title), 'bold')],
    gap(2),
  );
  const latency = durationText(step);
  const isInLead = description.lead.some(({ text }) => text === latency);
  const time = ms === undefined ? (step.at ?? '') : localTime(ms);
  const byline = dotted(
    description.lead,
    !isInLead && span(latency),
    span(step.actor ?? ''),
    span(time, 'dim'),
  );
  return [...(subject.length > 0 ? [line(subject)] : []), line(byline)];
}

export const changedBlocks = ({ isChanged }: Card): Block[] =>
  isChanged ? [prose('Changed since it was judged. Judge it again to use it in a dataset.', 'warn')] : [];

function warnings(card: Card): Block[] {
  const { step, isOrphan, isAmbiguous } = card;
  const { body, isUndone } = step;
  const orphan =
    body.type === 'label' && body.target
      ? `Orphan: its parent ${body.target} is not in this log.`
      : 'Orphan: it names no parent.';
  return [
    ...(isUndone ? [prose('Undone: the person rewound the conversation to before this.', 'warn')] : []),
    ...changedBlocks(card),
    ...(isOrphan ? [prose(orphan, 'warn')] : []),
    ...(isAmbiguous
      ? [
          prose(
            'Another entry has this id, so a label shows on both and neither goes into a dataset.',
            'warn',
          ),
        ]
      : []),
  ];
}

function bylineOf({ value, reviewer, correction, isNote, isRuling }: ShownLabel, isOverruled = false): Line {
  const by = span(` by ${reviewer}${correction && ', with a better answer'}`, 'dim');
  if (isOverruled) return [span(`overruled ${value}`, 'dim'), by];
  return [span(isRuling ? 'ruled ' : '', 'bold'), isNote ? span('note', 'name') : labelSpan(value), by];
}

function brief(label: ShownLabel, isOverruled = false): Block {
  const reason = label.reason && `: ${oneLine(label.reason.slice(0, 1000))}`;
  const said = line([...bylineOf(label, isOverruled), span(reason, isOverruled ? 'dim' : 'plain')]);
  return folded([said], label.isNote || label.isRuling ? 4 : 2);
}

/** What stands now: a ruling, the verdicts, and then tags and notes. Verdicts that differ stand side by side, to be compared. */
export function standingBlocks({ labels, overruled, verdict }: Card): Block[] {
  const verdicts = labels.filter(({ value }) => verdictIn(value));
  const others = labels.filter((label) => !verdicts.includes(label)).map((label) => brief(label));
  if (verdict !== 'disputed' || verdicts.length > MOST_SIDE_BY_SIDE) {
    const ordered = verdicts.toSorted((left, right) => Number(right.isRuling) - Number(left.isRuling));
    return [
      ...ordered.map((label) => brief(label)),
      ...overruled.map((label) => brief(label, true)),
      ...others,
    ];
  }
  const columns = verdicts.map((label) => [
    line(bylineOf(label)),
    label.reason ? folded([prose(label.reason)], 8) : prose('(no reason)', 'dim'),
  ]);
  return [...section('Disputed', [{ type: 'columns', columns }], 'warn'), ...others];
}

function historyBlocks(index: LogIndex, record: number, mask: Mask): Block[] {
  const history = index.labels.history(record);
  const [standing, held] = [standingAmong(history), heldAmong(history)];
  return history.flatMap((link) => {
    const label = index.step(link.record);
    if (!label) return [];
    const {
      value: given,
      reason,
      correction,
      reviewer,
    } = mask({
      value: link.value,
      reason: link.reason,
      correction: link.correction,
      reviewer: link.reviewer,
    });
    const fate = standing.includes(link)
      ? ''
      : link.retracted
        ? 'retracted'
        : held.includes(link)
          ? 'overruled'
          : 'replaced';
    const value = fate || link.isNote ? span(given, fate ? 'dim' : 'name') : labelSpan(given);
    const when = localTime(index.timeOf(link.record)).slice(0, 16);
    return [
      line(
        dotted(
          value,
          link.isRuling && span('ruling', fate ? 'dim' : 'bold'),
          span(fate, 'dim'),
          span(reviewer),
          span(when, 'dim'),
          span(shortId(label.id), 'dim'),
        ),
      ),
      ...content(reason, fate ? 'dim' : undefined),
      ...(correction && !fate ? [prose('Better answer:', 'good'), ...markdown(correction)] : []),
    ];
  });
}

function causeBlocks(index: LogIndex, { step }: Card, mask: Mask): Block[] {
  const causes = causesOf(index, step).flatMap(({ call, grounds }) => [
    line(dotted(span(call.id, 'name'), span(`in ${call.parent}`, 'dim'))),
    prose(mask(grounds)),
  ]);
  if (causes.length === 0 && is(step, 'change') && hasTranscripts(index))
    return section('Made by', [prose('No call in the open transcripts fits.', 'dim')]);
  return section(causes.length > 2 ? 'Made by one of these calls (inferred)' : 'Made by (inferred)', causes);
}

export const labelHistory = (index: LogIndex, record: number, mask: Mask): Block[] =>
  section('Label history', historyBlocks(index, record, mask));

/** One entry in full: for the screen, the pager and `show`. */
export function detailBlocks(
  index: LogIndex,
  card: Card,
  mask: Mask,
  citations: readonly Citation[] = [],
): Block[] {
  return [
    ...heading(card),
    ...warnings(card),
    ...flagBlocks(card),
    ...standingBlocks(card),
    ...card.description.detail(),
    ...citationBlocks(citations, mask),
    ...undoneCloseBlocks(index, card, mask),
    ...briefBlocks(index, card, mask),
    ...causeBlocks(index, card, mask),
    ...labelHistory(index, card.record, mask),
    line([]),
    line(dotted(span(card.step.id, 'dim'), span(kindOf(card.step.body), 'dim'))),
  ];
}
