const ID = String.raw`[\w.]+(?:-[\w.]*\w)+`;
const SENTENCE = String.raw`^\W{0,3}(Created|Closed|Updated|Reopened|Claimed|Deferred)(?: issue)?:? (${ID})`;
/** The id of an issue itself, and not of one that is listed within it. */
const MEMBER = String.raw`^(?:\[?\{| {2}| {4})"id": ?"(${ID})"`;
const PRINTED = new RegExp(`${SENTENCE}|${MEMBER}`, 'gm');

/** The issues that `bd` or `br` reports on, each with what it says that it did. Its JSON does not say. */
export function issuesPrintedIn(output: string): { issue: string; verb: string | undefined }[] {
  return Array.from(output.matchAll(PRINTED), ([, verb, told, listed]) => ({
    issue: (told ?? listed)!,
    verb,
  }));
}
