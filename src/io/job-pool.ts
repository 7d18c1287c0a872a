import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { types } from 'node:util';
import type { MessagePort, Worker } from 'node:worker_threads';
import { messageOf } from '../model/errors.ts';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { TURN_MS } from './turns.ts';

/** A few milliseconds of work that any thread can do. */
export interface Job<Input, Output> {
  name: string;
  run: (input: Input) => Output;
  /** It can take seconds, so it is kept off the main thread while there is a worker. */
  mayStall?: boolean;
  /** The memory of an output that a worker can give away instead of having it copied. */
  buffersOf?(output: Output): ArrayBuffer[];
}

/** Longer work, which yields as it goes so that the main thread can answer keys. */
export interface LongJob<Input, Output> extends Omit<Job<Input, Output>, 'run'> {
  run: (input: Input) => Generator<void, Output>;
}

const isUnderWay = (result: unknown): result is Generator<void, unknown> => types.isGeneratorObject(result);

interface Task {
  job: Job<never, unknown>;
  /** A long job that the main thread has begun. */
  rest?: Generator<void, unknown>;
  input: unknown;
  resolve: (output: unknown) => void;
  reject: (error: unknown) => void;
}

interface Helper {
  worker: Worker;
  tasks: Task[];
}

type Reply = { output: unknown } | { error: unknown } | 'ready';

const WORTH_WORKERS_BYTES = 24 * 2 ** 20;
/** A worker's room for new objects. Most jobs keep few alive, and V8 would take eight times as much. */
const YOUNG_MB = 6;
const MOST_WORKERS = 5;
/** In jobs. */
const LONG_WORK = 4;
/** Enough to keep a worker busy while the main thread draws a frame. */
const TASKS_PER_WORKER = 6;
/** With more, the main thread would end up waiting for a worker's last ones. */
const LONG_TASKS_PER_WORKER = 3;

/** Runs jobs between turns of the event loop, and in worker threads too once there is enough to pay for them. */
export class JobPool {
  /** Says that a worker has died. */
  notes: string[] = [];
  /** False where nobody waits for the main thread, so that it can take any job. */
  sparesMainThread = true;
  readonly #script: string;
  #queue: Task[] = [];
  #helpers: Helper[] = [];
  readonly #workers: Worker[] = [];
  readonly #starting: Promise<unknown>[] = [];
  #current: Task | undefined;
  #expectedBytes = 0;
  #isScheduled = false;
  #isClosed = false;

  /** `script` is the workers' program. */
  constructor(script = join(import.meta.dirname, 'worker.cjs')) {
    this.#script = script;
  }

  /** Starts the workers, if a log of this size is worth them. Resolves when each is ready or has died. */
  async prepareFor(bytes: number, youngMb = YOUNG_MB): Promise<void> {
    if (bytes >= WORTH_WORKERS_BYTES)
      await this.#start(Math.min(MOST_WORKERS, availableParallelism() - 1), youngMb);
  }

  /** The same, but only once some work turns out to be long. */
  expect(bytes: number): void {
    this.#expectedBytes = bytes;
  }

  async #start(count: number, youngMb = YOUNG_MB): Promise<void> {
    const { Worker: Thread } = process.getBuiltinModule('node:worker_threads');
    const options = { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: youngMb } };
    while (!this.#isClosed && this.#workers.length < count)
      this.#starting.push(this.#adopt(new Thread(this.#script, options)));
    await Promise.all(this.#starting);
  }

  #adopt(worker: Worker): Promise<unknown> {
    const helper: Helper = { worker, tasks: [] };
    let cause = 'it ended';
    this.#workers.push(worker);
    worker.on('message', (reply: Reply) => this.#receive(helper, reply));
    worker.on('error', (error) => (cause = messageOf(error).split('\n')[0]!));
    worker.on('exit', () => {
      if (this.#isClosed) return;
      this.notes = [`a worker thread stopped (${cause}); its work is done without it, which is slower`];
      this.#helpers = this.#helpers.filter((other) => other !== helper);
      this.#queue.unshift(...helper.tasks.splice(0));
      this.#dispatch();
    });
    return new Promise((resolve) => worker.once('message', resolve).once('exit', resolve));
  }

  /**
   * The outputs in the order of their inputs. Leaving the loop cancels the rest. Inputs are drawn as needed, but
   * an array's all at once, so that no thread waits while another has a far longer job.
   */
  async *map<Input, Output>(
    job: LongJob<Input, Output> | Job<Input, Output>,
    inputs: Iterable<Input>,
  ): AsyncGenerator<[Output, Input]> {
    const pending: { task: Task; done: Promise<unknown> }[] = [];
    if (this.#stalls(job)) await this.#start(1);
    const iterator = inputs[Symbol.iterator]();
    try {
      for (let isExhausted = false, given = 0, pausedAt = performance.now(); ; given++) {
        if (given === LONG_WORK) void this.prepareFor(this.#expectedBytes);
        const ahead = this.#workers.length * (Array.isArray(inputs) ? inputs.length : TASKS_PER_WORKER * 3);
        while (!isExhausted && pending.length <= ahead) {
          const next = iterator.next();
          if (next.done) isExhausted = true;
          else pending.push(this.#submit(job, next.value));
        }
        const first = pending.shift();
        if (!first) return;
        yield [(await first.done) as Output, first.task.input as Input];
        // Outputs that were ready long ago would otherwise be taken all in one go, while keys wait.
        if (performance.now() - pausedAt < TURN_MS) continue;
        await nextTurn();
        pausedAt = performance.now();
      }
    } finally {
      const cancelled = new Set(pending.map(({ task }) => task));
      this.#queue = this.#queue.filter((task) => !cancelled.has(task));
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const { tasks } of this.#helpers.splice(0)) this.#queue.unshift(...tasks.splice(0));
    for (const worker of this.#workers) void worker.terminate();
    this.#dispatch();
  }

  #submit(job: Task['job'], input: unknown): { task: Task; done: Promise<unknown> } {
    let task!: Task;
    const done = new Promise((resolve, reject) => (task = { job, input, resolve, reject }));
    // Nobody waits for a cancelled task, so its failure is no one's business.
    done.catch(() => {});
    this.#queue.push(task);
    this.#dispatch();
    return { task, done };
  }

  #receive(helper: Helper, reply: Reply): void {
    if (reply === 'ready') {
      if (!this.#isClosed) this.#helpers.push(helper);
    } else if ('output' in reply) helper.tasks.shift()?.resolve(reply.output);
    else helper.tasks.shift()?.reject(reply.error);
    if (helper.tasks.length === 0) helper.worker.unref();
    this.#dispatch();
  }

  #dispatch(): void {
    for (const { worker, tasks } of this.#helpers) {
      // A task that was sent cannot be cancelled.
      while (this.#queue.length > 0 && tasks.length < this.#mostTasks(this.#queue[0]!.job)) {
        const task = this.#queue.shift()!;
        if (tasks.push(task) === 1) worker.ref();
        worker.postMessage([task.job.name, task.input]);
      }
    }
    if (this.#isScheduled || (this.#nextForMain() < 0 && !this.#current)) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      const next = this.#nextForMain();
      const task = this.#current ?? (next < 0 ? undefined : this.#queue.splice(next, 1)[0]);
      this.#current = task && !this.#advance(task) ? task : undefined;
      this.#dispatch();
    });
  }

  #stalls({ mayStall = false }: Pick<Task['job'], 'mayStall'>): boolean {
    return mayStall && this.sparesMainThread;
  }

  #mostTasks(job: Task['job']): number {
    if (this.#stalls(job)) return 1;
    return types.isGeneratorFunction(job.run) ? LONG_TASKS_PER_WORKER : TASKS_PER_WORKER;
  }

  #nextForMain(): number {
    return this.#queue.findIndex(({ job }) => !this.#stalls(job) || this.#helpers.length === 0);
  }

  /** Does a task on the main thread, or one stretch of a long one. True once it is over. */
  #advance(task: Task): boolean {
    try {
      const result = task.rest ?? task.job.run(task.input as never);
      const { done, value } = isUnderWay(result)
        ? (task.rest = result).next()
        : { done: true, value: result };
      if (done) task.resolve(value);
      return Boolean(done);
    } catch (error) {
      task.reject(error);
      return true;
    }
  }
}

function toItsEnd(result: unknown): unknown {
  if (!isUnderWay(result)) return result;
  for (let step = result.next(); ; step = result.next()) if (step.done) return step.value;
}

/** The worker thread's side. */
export function serveJobs(port: MessagePort, jobs: readonly Job<never, unknown>[]): void {
  const reply = (message: Reply, buffers?: ArrayBuffer[]): void => port.postMessage(message, buffers);
  port.on('message', ([name, input]: [string, never]) => {
    try {
      const job = jobs.find((one) => one.name === name)!;
      const output = toItsEnd(job.run(input));
      reply({ output }, job.buffersOf?.(output));
    } catch (error) {
      reply({ error });
    }
  });
  reply('ready');
}
