import { asObject, asText, type JsonObject } from '../../text/json.ts';

const OPAQUE =
  /data:[\w.+/-]+;base64,[\w+/=]*|(?<="encrypted_content": ?")[^"]+|(?<="data": ?")(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[^"]+/g;
/** V8 finds six characters or fewer twice as fast. */
const mayBeOpaque = (text: string): boolean =>
  text.includes('64,') || text.includes('ypted_') || text.includes('"data"');

const isImage = (value: JsonObject): boolean =>
  value.type === 'base64' || (value.type === 'image' && 'data' in value);

function holdsOpaque(value: unknown): boolean {
  if (typeof value === 'string') return mayBeOpaque(value);
  if (typeof value !== 'object' || value === null) return false;
  for (const key in value)
    if (key === 'encrypted_content' || holdsOpaque((value as JsonObject)[key])) return true;
  return isImage(value as JsonObject);
}

/** Takes inline images and ciphertext out of a value, before it can be shown, searched or exported. */
export function withoutOpaque<Value>(value: Value): Value {
  if (!holdsOpaque(value)) return value;
  if (typeof value === 'string') return value.replace(OPAQUE, '[omitted]') as Value;
  if (Array.isArray(value)) return value.map(withoutOpaque) as Value;
  if (isImage(value as JsonObject)) return '[image]' as Value;
  const kept = Object.entries(value as JsonObject).filter(([key]) => key !== 'encrypted_content');
  return Object.fromEntries(kept.map(([key, member]) => [key, withoutOpaque(member)])) as Value;
}

/** The text of a string or of a list of content blocks. */
export function textIn(content: unknown, separator = '\n'): string {
  if (!Array.isArray(content)) return asText(content);
  const texts = content.map((block) =>
    /image/i.test(asText(asObject(block).type)) ? '[image]' : asText(asObject(block).text ?? block),
  );
  return texts.filter(Boolean).join(separator);
}

/** The source of a pattern for members of JSON that hold no others, so that what follows belongs to the same object. */
export const PLAIN_MEMBERS = String.raw`(?:"\w+":(?:"[^"\\]*"|\w+),)*?`;
