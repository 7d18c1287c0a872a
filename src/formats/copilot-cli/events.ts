import { asObject, asText, isObject, type JsonObject } from '../../text/json.ts';

const TOLD = /^(?:session\.(?:start|resume)|(?:user|assistant)\.message|tool\.execution_(?:start|complete))$/;

/** Progress and settings. A type that may hold what was said is never guessed to be one of them. */
export const BOOKKEEPING = new RegExp(
  `^(?:${[
    String.raw`assistant\.(?:turn_\w+|intent|idle|usage|\w+_(?:delta|start))`,
    String.raw`session\.(?:info|idle|truncation|compaction_(?:start|summarized)|binary_asset|usage_(?:info|checkpoint)|canvas\.\w+)`,
    String.raw`session\.\w+_(?:change|changed|updated|loaded|resolved|cancelled|rearmed)`,
    String.raw`tool\.execution_(?:progress|partial_result)`,
    String.raw`subagent\.(?:configured|selected|deselected|completed)`,
    String.raw`(?:hook|permission|model|pending_messages|user_input|external_tool|exit_plan_mode|tool_search)\.\w+`,
  ].join('|')})$`,
);

export const dataOf = ({ data }: JsonObject): JsonObject => asObject(data);

export const isCopilotEvent = (record: JsonObject): boolean =>
  !('kind' in record) && isObject(record.data) && 'timestamp' in record && TOLD.test(asText(record.type));

/** The folder and the branch, in an event that gives them. */
export function contextIn(record: JsonObject): JsonObject {
  if (record.type === 'session.context_changed') return dataOf(record);
  return asObject(
    record.type === 'session.start' || record.type === 'session.resume' ? dataOf(record).context : {},
  );
}
