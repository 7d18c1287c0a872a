import type { Entry } from './entry.ts';
import type { Verdict } from './labels.ts';
import type { Tokens } from './tokens.ts';

/** What is known of a conversation or a run as a whole. What its source does not record is null. */
export interface SessionSummary {
  id: string;
  /** The agent's own id for it. */
  run_id: string;
  /** The agent's own, or else the first prompt. */
  title: string;
  agent: string;
  /** The folder that it ran in. */
  project: string | null;
  branch: string | null;
  created_at: string | null;
  duration_ms: number | null;
  /** Without those of its subagents, whose calls, failures and tokens do count. */
  turns: number;
  tool_calls: number;
  failed: number;
  signals: Record<string, number>;
  tokens: Tokens;
  tokens_by_model: Record<string, Tokens>;
  cost_usd: number | null;
}

export interface SessionRow extends SessionSummary {
  verdict: Verdict | null;
  labels: Entry[];
}
