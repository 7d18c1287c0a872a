import { parentPort } from 'node:worker_threads';
import { indexTranscript } from './ingest/transcript-reading.ts';
import { keepTranscript } from './ingest/transcript-keeping.ts';
import { collectCandidates } from './query/spelling-candidates.ts';
import { searchBodies, searchWarily } from './query/search.ts';
import { makeExamples } from './export/examples.ts';
import { renderRows } from './export/row-formats.ts';
import { serveJobs } from './io/job-pool.ts';
import { indexLines } from './cache/blocks.ts';
import { findCauses } from './analysis/groups/cause-job.ts';

serveJobs(parentPort!, [
  indexLines,
  indexTranscript,
  keepTranscript,
  searchBodies,
  searchWarily,
  collectCandidates,
  renderRows,
  findCauses,
  makeExamples,
]);
