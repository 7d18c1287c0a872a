import { agentAuditLog } from './agent-audit-log/format.ts';
import { bearAgent } from './bearagent/format.ts';
import { chat } from './chat/format.ts';
import { claudeCode } from './claude-code/format.ts';
import { codex } from './codex/format.ts';
import { copilotCli } from './copilot-cli/format.ts';
import type { Format } from './format.ts';
import { geminiCli } from './gemini-cli/format.ts';
import { openCode } from './opencode/format.ts';
import { openTelemetry } from './otel/format.ts';
import { pi } from './pi/format.ts';

/** Every format other than Beads' own, which is what a JSON file is when none of these recognises it. */
const FORMATS: readonly Format[] = [
  bearAgent,
  agentAuditLog,
  openTelemetry,
  chat,
  codex,
  claudeCode,
  pi,
  copilotCli,
  geminiCli,
  openCode,
];

export const STORE_FORMATS = FORMATS.filter((format) => format.type === 'store');
export const TRANSCRIPT_FORMATS = FORMATS.filter((format) => format.type === 'transcript');
