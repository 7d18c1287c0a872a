import { runProgram } from './cli/program.ts';

// The screens are handed in, so that no scripted command can come to depend on them.
void runProgram(process.argv.slice(2), {
  explore: () => import('./ui/explore.ts'),
  why: () => import('./ui/why.ts'),
  demo: () => import('./ui/demo.ts'),
});
