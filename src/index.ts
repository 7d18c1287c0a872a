export { openLog, type AuditLog, type FollowOptions, type ListOptions } from './library/audit-log.ts';
export type { OpenOptions } from './library/open-options.ts';
export type * from './library/exporting-types.ts';
export type * from './library/reviewing-types.ts';
export type * from './library/tracing-types.ts';

export {
  appendEntries,
  appendEntry,
  createAuditLog,
  logFieldChange,
  type AgentResult,
  type Destination,
  type NewEntry,
  type WriteOptions,
} from './library/recording.ts';
export type { Entry } from './model/entry.ts';
export { AuditError, type Problem } from './model/errors.ts';
export type { Verdict } from './model/labels.ts';
export type { Stats } from './analysis/figures.ts';
export type { Row } from './model/row.ts';
export type { SessionRow } from './model/session-row.ts';
export type { Tokens } from './model/tokens.ts';
export type { Group } from './analysis/groups/figures.ts';
export type { Survey, SurveyOptions } from './analysis/survey-types.ts';
