import { parentPort } from 'node:worker_threads';
import { collectCandidates } from './query/spelling-candidates.ts';
import { searchBodies } from './query/search.ts';
import { makeExamples } from './export/examples.ts';
import { renderRows } from './export/row-formats.ts';
import { serveJobs } from './io/job-pool.ts';
import { summariseRange } from './index/summary.ts';

serveJobs(parentPort!, [summariseRange, searchBodies, collectCandidates, renderRows, makeExamples]);
