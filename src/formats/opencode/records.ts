// Records have the shapes of OpenCode's exports. In 1.x a message is `{info, parts}`; in 2.x it is flat, with `content`.

import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';

export const infoOf = (record: JsonObject): JsonObject => asObject(record.info ?? record);

export const isHeader = (record: JsonObject): boolean =>
  Array.isArray(record.messages) && asText(asObject(record.info).id).startsWith('ses_');

export const folderOf = ({ directory, location }: JsonObject): string =>
  asText(directory ?? asObject(location).directory);

export function partsOf(record: JsonObject): JsonObject[] {
  const { parts, content, text } = record;
  return typeof text === 'string' ? [{ type: 'text', text }] : asObjects(parts ?? content);
}

export const typeOf = (record: JsonObject): string => asText(infoOf(record).role ?? record.type);
