/** Remembers a function's results for the texts that it was given, or for about the last `most` of them. */
export function memoised<Result>(
  compute: (text: string) => Result,
  most = Infinity,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (results.size >= most) results.clear();
    return results.set(text, compute(text)).get(text)!;
  };
}
