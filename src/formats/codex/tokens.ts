import type { Usage } from '../../model/step.ts';
import { asNumber, asObject, type JsonObject } from '../../text/json.ts';

const NAMES = ['input_tokens', 'cached_input_tokens', 'cache_write_input_tokens', 'output_tokens'];

/** Codex's counts are running totals, which it repeats. Its input includes what was cached. */
export class TokenCounts {
  #totals: JsonObject = {};

  /** The tokens of the request that an event reports, unless an earlier one did. */
  next({ info }: JsonObject, model: string): Usage | undefined {
    const { total_token_usage, last_token_usage } = asObject(info);
    const [before, totals] = [this.#totals, asObject(total_token_usage)];
    if (total_token_usage) {
      this.#totals = totals;
      if (NAMES.every((name) => totals[name] === before[name])) return undefined;
    }
    // The totals start afresh when a thread is resumed, and a fork's include its parent's.
    const [input = 0, cacheRead, cacheWrite, output = 0] = NAMES.map((name) => {
      if (last_token_usage) return asNumber(asObject(last_token_usage)[name]);
      const total = asNumber(totals[name]);
      return total && Math.max(0, total - (asNumber(before[name]) ?? 0));
    });
    return {
      model,
      input: Math.max(0, input - (cacheRead ?? 0) - (cacheWrite ?? 0)),
      output,
      cacheRead,
      cacheWrite,
    };
  }
}
