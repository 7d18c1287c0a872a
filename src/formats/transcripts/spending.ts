import type { Turn, Usage } from '../../model/step.ts';
import { NANODOLLARS } from '../../model/tokens.ts';
import type { Draft, Drafts } from './draft.ts';

const COUNTS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

/** The tokens of each request, summed on the turn that made it. */
export class Spending {
  readonly #drafts: Drafts;
  readonly #requests = new Map<string, { usage: Usage; turn: Draft<Turn> }>();
  #early: [request: string, usage: Usage][] = [];

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  /** A later count for a request replaces the earlier. One that comes before any turn waits for the first. */
  add(request: string, usage: Usage, current: Draft<Turn> | undefined): void {
    if (!COUNTS.some((name) => usage[name])) return;
    if (!current) return void this.#early.push([request, usage]);
    const earlier = this.#requests.get(request);
    const turn = earlier?.turn ?? current;
    if (earlier) this.#sum(turn, earlier.usage, -1);
    this.#sum(turn, usage, 1);
    this.#requests.set(request, { usage, turn });
  }

  begin(turn: Draft<Turn>): void {
    for (const [request, usage] of this.#early.splice(0)) this.add(request, usage, turn);
  }

  #sum(turn: Draft<Turn>, usage: Usage, sign: number): void {
    const totals = (this.#drafts.edit(turn).usage ??= []);
    let total = totals.find(({ model }) => model === usage.model);
    if (!total) totals.push((total = { model: usage.model, input: 0, output: 0 }));
    for (const name of COUNTS) {
      const count = usage[name];
      if (count !== undefined) total[name] = (total[name] ?? 0) + sign * count;
    }
    // Agents write 0 for a model whose price they do not know.
    if (usage.cost)
      total.cost = Math.round(((total.cost ?? 0) + sign * usage.cost) * NANODOLLARS) / NANODOLLARS;
  }
}
