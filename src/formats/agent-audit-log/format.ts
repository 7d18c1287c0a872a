import { AuditError } from '../../model/errors.ts';
import type { JsonFile } from '../../io/json/json-file.ts';
import { jsonSource } from '../json-source.ts';
import type { Input, Source, StoreFormat } from '../format.ts';
import { AGENT_AUDIT_LOG, isDjangoObject, isRowObject, stepOfDumped, TELLING_COLUMNS } from './exchange.ts';
import { tableSource } from './table.ts';

const tablesOf = (tables: Map<string, string[]>): [string, string[]][] =>
  [...tables].filter(([, columns]) => TELLING_COLUMNS.every((column) => columns.includes(column)));

function dumpSource(file: JsonFile): Source {
  const source = jsonSource(file, stepOfDumped);
  let isEmpty = true;
  return {
    ...source,
    *read() {
      for (const batch of source.read()) {
        isEmpty &&= batch.steps.length === 0;
        yield batch;
      }
      if (isEmpty)
        throw new AuditError(
          `${file.path} is a Django dump with no AgentAuditLog rows; dump the app that holds them`,
        );
    },
  };
}

function sourcesOf(input: Input): (Source | Promise<Source>)[] {
  if (input.type === 'json') return [dumpSource(input.file)];
  return input.type === 'sqlite'
    ? tablesOf(input.tables).map(([table, columns]) => tableSource(input.path, table, columns))
    : [];
}

export const agentAuditLog: StoreFormat = {
  type: 'store',
  id: AGENT_AUDIT_LOG,
  holds: 'an AgentAuditLog table',
  recognises: (input) =>
    input.type === 'sqlite'
      ? tablesOf(input.tables).length > 0
      : input.type === 'json' && input.sample.some((object) => isDjangoObject(object) || isRowObject(object)),
  idPrefixFor: (key) => (/^\d+$/.test(key) ? `aal-${key}-` : undefined),
  open: (inputs) => Promise.all(inputs.flatMap(sourcesOf)),
};
