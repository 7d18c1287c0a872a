import type { Usage } from '../../model/step.ts';
import { plus, TOKEN_KINDS } from '../../model/tokens.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';

/** Its input includes what was cached. */
function usageOf(model: string, counts: JsonObject): Usage {
  const [cacheRead, cacheWrite] = [asNumber(counts.cacheReadTokens), asNumber(counts.cacheWriteTokens)];
  const input = Math.max(0, (asNumber(counts.inputTokens) ?? 0) - (cacheRead ?? 0) - (cacheWrite ?? 0));
  return { model, input, output: asNumber(counts.outputTokens) ?? 0, cacheRead, cacheWrite };
}

/** Newer releases record each request's tokens. Older ones have a reply's output, and totals when they shut down. */
export class TokenCounts {
  readonly #counted = new Map<string, Partial<Usage>>();
  #hasRecords = false;

  ofRequest(model: string, counts: JsonObject): Usage {
    this.#hasRecords = true;
    return this.#count(usageOf(model, counts));
  }

  /** A reply that does not name its model is left to the totals, which do. */
  ofReply({ model, outputTokens }: JsonObject): Usage {
    return this.#count(usageOf(asText(model), this.#hasRecords || !model ? {} : { outputTokens }));
  }

  /** What the running totals have that nothing before them did. */
  ofShutdown({ modelMetrics }: JsonObject): Usage[] {
    return Object.entries(asObject(modelMetrics)).flatMap(([model, metrics]) => {
      const rest = usageOf(model, asObject(asObject(metrics).usage));
      const counted = this.#counted.get(model);
      for (const kind of TOKEN_KINDS)
        if (rest[kind]) rest[kind] = Math.max(0, rest[kind] - (counted?.[kind] ?? 0));
      return TOKEN_KINDS.some((kind) => rest[kind]) ? this.#count(rest) : [];
    });
  }

  #count(usage: Usage): Usage {
    const sum = this.#counted.get(usage.model) ?? {};
    for (const kind of TOKEN_KINDS) sum[kind] = plus(sum[kind], usage[kind]);
    this.#counted.set(usage.model, sum);
    return usage;
  }
}
