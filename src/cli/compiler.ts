/**
 * The readers of transcripts are hundreds of small functions, and V8 spends a seventh of a first run inlining them, for
 * nothing. The setting is the whole process's, so the library leaves it alone.
 */
export function setInlining(isOn: boolean): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(isOn ? '--turbo-inlining' : '--no-turbo-inlining');
}
