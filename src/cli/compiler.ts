/**
 * The readers of transcripts are hundreds of small functions, and Node 20 spends a quarter of a first run optimising
 * them, to little gain. Later releases have a quicker compiler, and other flags. These hold for the whole process,
 * so the library leaves them alone.
 */
export function restrainCompiler(isRestrained: boolean): void {
  if (!process.versions.node.startsWith('20.')) return;
  const flags = isRestrained
    ? '--no-turbo-inlining --interrupt-budget=1500000'
    : '--turbo-inlining --interrupt-budget=67584';
  process.getBuiltinModule('node:v8').setFlagsFromString(flags);
}
