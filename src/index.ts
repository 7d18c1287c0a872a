export {
  openLog,
  type AuditLog,
  type FollowOptions,
  type LabelOptions,
  type OpenOptions,
} from './library/audit-log.ts';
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
