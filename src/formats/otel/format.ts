import type { StoreFormat } from '../format.ts';
import { isTelemetry } from './envelopes.ts';
import { traceSource } from './source.ts';
import { OPEN_TELEMETRY } from './steps.ts';

export const openTelemetry: StoreFormat = {
  type: 'store',
  id: OPEN_TELEMETRY,
  recognises: (input) => input.type === 'json' && input.sample.some(isTelemetry),
  open: async (inputs) => [traceSource(inputs.flatMap((input) => (input.type === 'json' ? input.file : [])))],
};
