import type { ActionName } from '../keys/table.ts';
import type { Outcome, Press } from '../state/press.ts';

/** What a key does. It throws a `Refusal` if it cannot act just now, and an `AuditError` if it fails. */
export type Action = (press: Press) => Outcome;

export type Actions<Name extends ActionName = ActionName> = Record<Name, Action>;
