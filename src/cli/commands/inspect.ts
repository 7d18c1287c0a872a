import { deriveRun, inspectionOf, isPriced, type RunState } from '../../formats/bearagent/run.ts';
import { asObject, asText } from '../../text/json.ts';
import { answerAbout, RunFailure, type RunOptions } from '../bearagent.ts';

function linesOf(state: RunState): string[] {
  const { model_iterations, input_tokens, output_tokens, cost_microusd, tool_calls } = state.usage;
  const cost = isPriced(state) ? cost_microusd : 'unknown';
  const { code, category, message, retryable } = asObject(state.terminalError);
  return [
    `Run ID: ${state.id}`,
    `Status: ${state.status}`,
    `Last sequence: ${state.lastSequence}`,
    `Usage: models=${model_iterations}, tokens=${input_tokens + output_tokens}, cost_microusd=${cost}, tools=${tool_calls}`,
    ...state.activities.map(
      ({ state: { kind, tool_name, status } }) =>
        `Activity: ${kind}${tool_name ? `:${asText(tool_name)}` : ''} ${status}`,
    ),
    ...state.artifacts.map(
      ({ path, size_bytes, sha256 }) =>
        `Artifact: ${asText(path)} (${asText(size_bytes)} bytes, sha256=${asText(sha256)})`,
    ),
    ...(state.terminalError
      ? [`Error: ${asText(code)} (${asText(category)}${retryable ? ' retryable' : ''}): ${asText(message)}`]
      : []),
  ];
}

export function run([runId]: string[], options: RunOptions): Promise<void> {
  return answerAbout('inspect', runId!, options, (store, id) => {
    const state = deriveRun(store.history(id));
    if (state.flaw) throw new RunFailure(state.flaw);
    return { result: inspectionOf(state), lines: linesOf(state) };
  });
}
