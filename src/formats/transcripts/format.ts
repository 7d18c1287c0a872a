import { KnownPaths } from '../../io/known-paths.ts';
import { isWithin, realPath, type Context } from '../../io/paths.ts';
import type { Format } from '../source.ts';
import { describeTranscriptEntry } from './describe.ts';
import { transcriptsUnder } from './locate.ts';
import { PrivateLabels } from './private-labels.ts';
import { TranscriptSource } from './source.ts';
import { isTranscriptRecord } from './transcript-file.ts';

/** Whether a path once held a transcript with a labelled entry, whose copy can stand in for it. */
function hadLabelled(path: string, { env }: Context): boolean {
  const names = new KnownPaths(env).namesOf(realPath(path));
  for (const [, { transcript }] of new PrivateLabels(env).read())
    if (names.some((name) => isWithin(transcript, name))) return true;
  return false;
}

export const transcripts: Format = {
  findsOwnInputs: true,
  recognises(input, context) {
    if (input.type === 'json')
      return (
        input.sample.some(isTranscriptRecord) &&
        !input.sample.some((record) => 'kind' in record && 'id' in record)
      );
    if (input.type === 'folder' && !transcriptsUnder(input.path).next().done) return true;
    return input.type !== 'sqlite' && hadLabelled(input.path, context);
  },
  open: async (inputs, context) => [new TranscriptSource(inputs, context)],
  describe: describeTranscriptEntry,
};
