import { asObject, asText } from '../../text/json.ts';

/** Beads' MCP server. Codex keeps the server's name apart from the tool's. */
const BEADS_TOOL = /(?:^|beads\w*__)(create|close|reopen|claim|update|show)(?:_issue)?$/;
const FIELDS = ['status', 'assignee', 'priority'];

const quoted = (value: unknown): string => `'${asText(value).replaceAll("'", '')}'`;

/** The `bd` command that does what a call to one of Beads' own tools does. It is only ever read, never run. */
export function bdCommandOf(tool: string, input: unknown): string[] {
  const verb = BEADS_TOOL.exec(tool)?.[1];
  const fields = asObject(input);
  if (!verb || (!fields.issue_id && !tool.includes('beads'))) return [];
  const flags = FIELDS.flatMap((name) =>
    asText(fields[name]) === '' ? [] : `--${name}=${quoted(fields[name])}`,
  );
  return [['bd', verb, quoted(fields.issue_id), ...flags].join(' ')];
}
