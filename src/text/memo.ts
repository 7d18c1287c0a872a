/** Remembers a function's results for the texts that it was given lately. */
export function memoised<Result>(compute: (text: string) => Result, most: number): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (!results.has(text)) {
      if (results.size >= most) results.clear();
      results.set(text, compute(text));
    }
    return results.get(text)!;
  };
}
