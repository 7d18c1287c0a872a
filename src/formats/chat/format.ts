import type { JsonFile } from '../../io/json/json-file.ts';
import type { Step } from '../../model/step.ts';
import type { JsonObject } from '../../text/json.ts';
import { isBeadsEntry, stepsOfRecord } from '../beads/records.ts';
import type { Input, Source, StoreFormat } from '../format.ts';
import { jsonSource } from '../json-source.ts';
import { isRequest, isResult, resultIn } from './batch.ts';
import { conversationIn, isChatRow } from './layouts.ts';
import { Requests } from './requests.ts';
import { CHAT, namesOf, stepsOf } from './steps.ts';

const isRow = (object: JsonObject): boolean =>
  !isBeadsEntry(object) && (isResult(object) || isChatRow(object));

/** Labels may have been appended to a file of rows. Any other entry makes it a log. */
const holdsRows = (input: Input): boolean =>
  input.type === 'json' &&
  input.sample.some(isRow) &&
  input.sample.every((object) => object.kind === 'label' || !isBeadsEntry(object));

function rowSource(file: JsonFile, requests: Requests, ownIds: Set<string>): Source {
  let mergedCount = 0;
  const convert = (row: JsonObject): Step[] => {
    if (!isRow(row)) return stepsOfRecord(row);
    if (isRequest(row) && requests.isAnswered(row)) {
      mergedCount++;
      return [];
    }
    const conversation = isResult(row) ? resultIn(row, requests.of(row)) : conversationIn(row)!;
    const { name, formerId } = namesOf(row);
    // An id that several rows have stays with the first, so that a label does not move as the file grows.
    const isTaken = ownIds.has(formerId);
    if (row.id !== undefined) ownIds.add(formerId);
    return stepsOf(conversation, name, isTaken ? undefined : formerId);
  };
  return {
    ...jsonSource(file, convert),
    omissions: () => ({
      merged: new Map(mergedCount > 0 ? [['batch request with a result', mergedCount]] : []),
    }),
  };
}

export const chat: StoreFormat = {
  type: 'store',
  id: CHAT,
  recognises: holdsRows,
  async open(inputs) {
    const files = inputs.filter((input) => input.type === 'json');
    const [requests, ownIds] = [new Requests(files), new Set<string>()];
    return files.map(({ file }) => rowSource(file, requests, ownIds));
  },
};
