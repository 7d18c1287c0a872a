import type { Usage } from '../../model/step.ts';
import { TOKEN_KINDS, type TokenKind } from '../../model/tokens.ts';
import { asNumber } from '../../text/json.ts';

/** `includesCache`: whether the source counts cached tokens among the input too. */
type Counts = Record<TokenKind, unknown> & { includesCache: boolean };

export function usageOf(model: string, counts: Counts): Usage[] | undefined {
  const [input, output, cacheRead, cacheWrite] = TOKEN_KINDS.map((kind) => asNumber(counts[kind]));
  if (input === undefined && output === undefined) return undefined;
  const uncached = (input ?? 0) - (cacheRead ?? 0) - (cacheWrite ?? 0);
  // An input that is smaller than its cached part cannot include it, whatever the convention says.
  const own = counts.includesCache && uncached >= 0 ? uncached : (input ?? 0);
  return [{ model, input: own, output: output ?? 0, cacheRead, cacheWrite }];
}
