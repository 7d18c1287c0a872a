import type { Judgement } from '../../labels/draft.ts';
import type { Sighting } from '../../labels/sighting.ts';
import { verdictIn } from '../../model/labels.ts';
import { grouped } from '../../text/format.ts';
import { questionPrompt } from '../prompts/question.ts';
import { Handle } from '../state/handle.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome, Press } from '../state/press.ts';
import { isDisputed, Shortlist } from '../views/shortlist.ts';

export type AimingNeeds = Uses<
  | 'store'
  | 'labeller'
  | 'focus'
  | 'cursor'
  | 'query'
  | 'marks'
  | 'clearance'
  | 'scribe'
  | 'prompts'
  | 'messages'
>;

/** What a label key is for. It is settled when the key is pressed, however long the label then takes. */
export interface Target {
  keys: readonly number[];
  label: (judgement: Judgement) => Outcome;
  /** Takes a tag off if the reviewer has it on all of them, and else puts it on the rest. */
  toggle: (tag: string) => Outcome;
}

/** A tag or a note leaves the cursor for a verdict to follow. A ruling goes on to the next dispute. */
function labelOne(
  { focus, scribe, prompts, messages }: AimingNeeds,
  sighting: Sighting,
  judgement: Judgement,
): void {
  const { walk } = focus;
  const movesOn =
    verdictIn(judgement.label) !== undefined &&
    !walk.staysAfterVerdict &&
    walk.selected?.key === sighting.key;
  const next = judgement.isRuling ? (walk.find(1, isDisputed) ?? walk.find(-1, isDisputed)) : walk.find(1);
  scribe.judge(sighting, judgement);
  prompts.closeAll();
  const end = judgement.isRuling ? 'no other row is disputed' : 'this is the last row';
  if (movesOn && next) walk.select(next);
  else if (movesOn) messages.say(`${messages.current!.text} · ${end}`, messages.current!.tone);
}

export function targetFor(needs: AimingNeeds, sighting: Sighting): Target {
  const { labeller, clearance, scribe } = needs;
  const keys = [sighting.key];
  return {
    keys,
    label: (judgement) => clearance.whenWritable(keys, () => labelOne(needs, sighting, judgement)),
    toggle: (label) =>
      clearance.whenWritable(keys, () =>
        labeller.holds(sighting.key, { label })
          ? scribe.takeOff(keys, { label })
          : labelOne(needs, sighting, { label }),
      ),
  };
}

/** What to know before labelling the marked entries: how they were found, and whether they are in sight. */
function asideOn({ store, focus: { walk }, query: { matches }, marks }: AimingNeeds): string {
  const spellings = marks.spellings || matches.spellings;
  const listed = walk instanceof Shortlist && new Set(walk.handles.map(({ key }) => key));
  const hidden = marks.keys.filter(
    (key) => !(listed ? listed.has(key) : matches.has(Handle.find(store.index, key))),
  );
  const remarks = [
    spellings && `searched with ${spellings}`,
    hidden.length > 0 && `${grouped(hidden.length)} not in this list`,
  ].filter(Boolean);
  return remarks.length > 0 ? ` (${remarks.join('; ')})` : '';
}

function markedTarget(needs: AimingNeeds): Target {
  const { labeller, cursor, marks, clearance, scribe, prompts } = needs;
  const { keys } = marks;
  const marked = scribe.count(keys, 'marked ');

  function confirm(question: string, verb: string, write: () => void): void {
    const onAnswer = (isYes: boolean): Outcome => {
      prompts.dismiss();
      if (!isYes) return;
      return clearance.whenWritable(keys, () => {
        write();
        prompts.closeAll();
        marks.clear();
        cursor.letGo();
      });
    };
    prompts.interrupt(questionPrompt({ question: `${question}${asideOn(needs)}?`, verb, onAnswer }));
  }

  function label(judgement: Judgement, only = keys): void {
    const question = judgement.isNote
      ? `Put that note on ${marked}`
      : `${judgement.isRuling ? 'Rule' : 'Label'} ${marked} ${judgement.label}`;
    const sightings = (): Sighting[] => only.map((key) => marks.sightingOf(key) ?? scribe.lookAt(key));
    confirm(question, 'label them', () => scribe.save(sightings(), judgement));
  }

  function toggle(tag: string): void {
    const lacking = keys.filter((key) => !labeller.holds(key, { label: tag }));
    if (lacking.length > 0) label({ label: tag }, lacking);
    else confirm(`Take ${tag} off ${marked}`, 'take it off', () => scribe.takeOff(keys, { label: tag }));
  }

  return { keys, label, toggle };
}

/** The marked entries, or else the selected one. */
export function targetOf(needs: AimingNeeds, press: Press): Target {
  const { focus, marks } = needs;
  if (marks.size > 0) return markedTarget(needs);
  const sighting = focus.target(press);
  // From here on the cursor stays, though it was following the newest entry or a search.
  focus.walk.select(focus.walk.selected!);
  return targetFor(needs, sighting);
}
