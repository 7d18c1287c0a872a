import { asText } from '../../text/json.ts';
import { crypto } from '../../model/hash.ts';

/** Where an agent worked. */
export interface Workplace {
  /** Empty where only its `digest` is known. */
  folder: string;
  digest?: string;
  /** The address of its repository. */
  remote?: string;
}

export const digestOfFolder = (folder: string): string =>
  crypto().createHash('sha256').update(folder).digest('hex');

export const workplaceAt = (folder: unknown, remote?: unknown): Workplace | undefined =>
  asText(folder) === '' ? undefined : { folder: asText(folder), remote: asText(remote) || undefined };
