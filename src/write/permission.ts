import { AuditError } from '../model/errors.ts';
import { isSwitchedOff, variableSetting, type BdSettings } from './bd-settings.ts';

/** bd's own words. */
const GATE_CLOSED =
  'audit JSONL sidecar is disabled; set audit.enabled=true or BD_AUDIT_ENABLED=1 to write interactions.jsonl';

/** A config file that could not be applied may be the very one that would open the gate. */
export function gateClosed({ gateSetting, warnings }: BdSettings): AuditError {
  return new AuditError([GATE_CLOSED, gateSetting, ...warnings].join('; '));
}

/** Refuses a write that no target may take. */
export function assertWritable({ readOnly, env }: { readOnly?: boolean; env: NodeJS.ProcessEnv }): void {
  if (readOnly) throw new AuditError('nothing is written with --read-only; run again without it');
  if (isSwitchedOff(env)) throw new AuditError(`${GATE_CLOSED}; ${variableSetting(env, 'the environment')}`);
}
