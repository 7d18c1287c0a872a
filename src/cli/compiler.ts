const USUAL =
  '--max-inlined-bytecode-size=460 --max-inlined-bytecode-size-cumulative=920 --interrupt-budget=67584 --parallel-scavenge';
const RESTRAINED =
  '--max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=120 --interrupt-budget=1000000 --no-parallel-scavenge';

/**
 * The readers of transcripts are hundreds of small functions, and Node 20 spends over a quarter of a first run's CPU time optimising
 * them, to little gain. Later releases have a quicker compiler, and other flags. These hold for the whole process,
 * so the library leaves them alone.
 */
export function restrainCompiler(isRestrained: boolean): void {
  if (!process.versions.node.startsWith('20.')) return;
  process.getBuiltinModule('node:v8').setFlagsFromString(isRestrained ? RESTRAINED : USUAL);
}
