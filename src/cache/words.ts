import { jsonIn, spelling, stepAt, windowsOf, type Bodies } from '../index/bodies.ts';
import { addBytes, emptyFilter, type WordFilter } from '../index/word-filter.ts';
import { someText } from '../model/step-text.ts';
import { holdsAccent } from '../text/bytes.ts';
import { withoutAccents } from '../text/loose.ts';

/** The filter of all that a search can find in some bodies: in their bytes, without accents, or once decoded. */
export function* filterOf(all: Iterable<Bodies>, mostBytes: number): Generator<void, WordFilter> {
  const filter = emptyFilter(mostBytes);
  const addText = (text: string): boolean => {
    const bare = withoutAccents(text);
    addBytes(filter, Buffer.from(text));
    if (bare !== text) addBytes(filter, Buffer.from(bare));
    return false;
  };
  for (const bodies of all) {
    for (const window of windowsOf(bodies)) {
      addBytes(filter, window.bytes);
      for (let at = window.from; at < window.to; at++) {
        const [flags, json] = [bodies.flags[at]!, jsonIn(window, at)];
        if (spelling.needsParsing(flags)) someText(stepAt(bodies, window, at), 'ids', addText);
        else if (spelling.mayHaveAccents(flags) && holdsAccent(json)) addText(json.toString());
      }
    }
    yield;
  }
  return filter;
}
