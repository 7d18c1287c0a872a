import { Labeller } from '../labels/labeller.ts';
import type { Store } from '../ingest/store.ts';
import { describeSecrets } from '../secrets/redact.ts';
import { Session, type Host, type SessionOptions } from './session.ts';
import { ListView } from './views/list.ts';

/** A session on a store, showing its list. */
export async function startSession(
  store: Store,
  host: Host,
  options: SessionOptions & { actor?: string },
): Promise<Session> {
  const labeller = await Labeller.open(store, {
    ...options,
    onSecret: (name) => session.say(describeSecrets([name]), 'warn'),
    onWarning: (message) => session.say(message, 'warn'),
  });
  const session: Session = new Session(store, labeller, host, options);
  session.views.push(new ListView(session));
  return session;
}
