import { redact } from '../secrets/redact.ts';
import { clipped, oneLine } from '../text/visible.ts';

const LONGEST = 120;

/** Log text on one short line. It is masked here, since a secret may not be known for one once it is cut. */
export const quotation = (text: string): string => `“${clipped(oneLine(redact(text)), LONGEST)}”`;
