import { dirname } from 'node:path';
import type { Step } from '../model/step.ts';
import type { JsonObject } from '../text/json.ts';
import type { Source } from './format.ts';
import { atStart, type JsonFile } from '../io/json/json-file.ts';

/** A source in which each object of a JSON file gives its own steps, if any. */
export function jsonSource(
  file: JsonFile,
  convert: (object: JsonObject) => Step | Step[] | undefined,
): Source {
  const cursor = atStart();
  return {
    revises: false,
    *read() {
      for (const { objects, problems, progress } of file.read(cursor)) {
        yield {
          path: file.path,
          steps: objects.flatMap((object) => convert(object) ?? []),
          problems,
          progress,
        };
      }
    },
    pendingProblems: () => file.unfinished(cursor),
    isReplaced: () => file.check() === 'replaced',
    folders: () => [dirname(file.path)],
    close: () => file.close(),
  };
}
