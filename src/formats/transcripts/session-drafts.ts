import { sessionIdFor } from '../../model/session.ts';
import type { Session, Turn } from '../../model/step.ts';
import type { Draft, Drafts, Identity, Moment } from './draft.ts';
import type { Quote } from './quote.ts';

interface OpenSession {
  draft: Draft<Session>;
  /** Its first turn of the highest standing, and the standing of the turn that its prompt is from. */
  first: Draft<Turn>;
  standing: number;
  promptStanding: number;
}

/** A session's own turns speak for it best, then those that it inherited, then a subagent's. */
const standingOf = ({ agentId }: Identity, { isInherited }: Moment): number =>
  agentId ? 1 : isInherited ? 2 : 3;

/** The step of each session that a file has a turn of. */
export class SessionDrafts {
  readonly #drafts: Drafts;
  readonly #sessions = new Map<string, OpenSession>();
  #latest: OpenSession | undefined;
  #title: { text: Quote; value: string; rank: number } | undefined;

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  /** Whether this file holds a session's own conversation, and not only a subagent's. */
  isOwn(sessionId: string): boolean {
    return (this.#sessions.get(sessionId)?.standing ?? 0) > 1;
  }

  addTurn(turn: Draft<Turn>, identity: Identity, moment: Moment): void {
    const standing = standingOf(identity, moment);
    const session = this.#sessions.get(identity.sessionId) ?? this.#open(turn, identity);
    const step = this.#drafts.edit(session.draft);
    if (standing > session.standing) {
      if (session.first.step.body.title) this.#drafts.edit(session.first).body.title = undefined;
      Object.assign(session, { first: turn, standing });
      step.at = turn.step.at;
      step.body.folder = identity.folder;
    }
    if (turn.step.prompt && standing > session.promptStanding) {
      session.promptStanding = standing;
      step.prompt = turn.step.prompt;
    }
    if (standing === session.standing) step.body.branch = identity.branch ?? step.body.branch;
    if (!identity.agentId) this.#latest = session;
    this.#showTitle();
  }

  /** Work often starts on one branch and moves to its own, so a session has its latest. */
  noteBranch({ sessionId, agentId, branch }: Identity): void {
    const session = branch && !agentId ? this.#sessions.get(sessionId) : undefined;
    if (session && session.draft.step.body.branch !== branch)
      this.#drafts.edit(session.draft).body.branch = branch;
  }

  /** A later title replaces an earlier one, unless that has a higher rank. False if nothing changes. */
  entitle(text: Quote, rank = 0): boolean {
    const { value } = text;
    if (value === '' || value === this.#title?.value || rank < (this.#title?.rank ?? 0)) return false;
    this.#title = { text, value, rank };
    this.#showTitle();
    return true;
  }

  #showTitle(): void {
    const [session, title] = [this.#latest, this.#title?.text];
    if (!session || session.first.step.body.title === title) return;
    this.#drafts.edit(session.draft).body.title = title;
    this.#drafts.edit(session.first).body.title = title;
  }

  #open(first: Draft<Turn>, { sessionId }: Identity): OpenSession {
    const draft = this.#drafts.create<Session>(
      { id: sessionIdFor(sessionId) },
      { sessionId },
      { type: 'session' },
    );
    const session = { draft, first, standing: 0, promptStanding: 0 };
    this.#sessions.set(sessionId, session);
    return session;
  }
}
