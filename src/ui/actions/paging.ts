import { AuditError } from '../../model/errors.ts';
import type { Uses } from '../state/parts.ts';

/** Lends the terminal to the user's pager. The text must hold no control character. */
export async function showInPager({ host, store }: Uses<'host' | 'store'>, input: string): Promise<void> {
  const pager = store.options.env.PAGER || 'less';
  const exitCode = await host.run(pager, { input });
  if (exitCode === 126 || exitCode === 127)
    throw new AuditError(`Cannot run ${pager}; set $PAGER to your pager`);
}
