import { atStart, type JsonFile } from '../../io/json/json-file.ts';
import { objectAt, placeOf, type Place } from '../../io/json/place.ts';
import { asText, type JsonObject } from '../../text/json.ts';
import { isRequest, isResult } from './batch.ts';

interface Sampled {
  file: JsonFile;
  sample: JsonObject[];
}

/** Joins the results of a batch to its requests, where the files of both are open. */
export class Requests {
  /** Undefined for a name that several requests have, since any of them might be the wrong one. */
  readonly #places = new Map<string, Place | undefined>();
  readonly #answered = new Set<string>();

  constructor(inputs: readonly Sampled[]) {
    const [asking, answering] = [isRequest, isResult].map((test) =>
      inputs.filter(({ sample }) => sample.some(test)),
    );
    if (asking!.length === 0 || answering!.length === 0) return;
    for (const { file } of new Set([...asking!, ...answering!]))
      for (const { records } of file.read(atStart()))
        for (const record of records) {
          const name = asText(record.object.custom_id);
          if (isResult(record.object)) this.#answered.add(name);
          else if (isRequest(record.object))
            this.#places.set(name, this.#places.has(name) ? undefined : placeOf(file, record));
        }
  }

  of(result: JsonObject): JsonObject | undefined {
    const place = this.#places.get(asText(result.custom_id));
    return place && objectAt(place);
  }

  isAnswered({ custom_id }: JsonObject): boolean {
    return this.#answered.has(asText(custom_id)) && this.#places.get(asText(custom_id)) !== undefined;
  }
}
