import { agentAuditLog } from './agent-audit-log/format.ts';
import { bearAgent } from './bearagent/format.ts';
import type { Format } from './source.ts';
import { transcripts } from './transcripts/format.ts';

/** Every format other than Beads' own, which is what a JSON file is when none of these recognises it. */
export const FORMATS: readonly Format[] = [bearAgent, agentAuditLog, transcripts];
