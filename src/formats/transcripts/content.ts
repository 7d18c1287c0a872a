import { asObject, asText, isObject } from '../../text/json.ts';

const OPAQUE =
  /data:[\w.+/-]+;base64,[\w+/=]*|(?<="encrypted_content": ?")[^"]+|(?<="data": ?")(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[^"]+/g;
const MAY_BE_OPAQUE = /;base64,|encrypted_content|"data":/;

/** Takes inline images and ciphertext out of a value, before it can be shown, searched or exported. */
export function withoutOpaque<Value>(value: Value): Value {
  if (typeof value === 'string')
    return (MAY_BE_OPAQUE.test(value) ? value.replace(OPAQUE, '[omitted]') : value) as Value;
  if (Array.isArray(value)) return value.map(withoutOpaque) as Value;
  if (!isObject(value)) return value;
  if (value.type === 'base64' || (value.type === 'image' && 'data' in value)) return '[image]' as Value;
  const kept = Object.entries(value).filter(([key]) => key !== 'encrypted_content');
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
