import { parseQuery } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

function withTypo(word, random) {
  const letters = [...word];
  const place = random.below(letters.length - 1);
  const edit = random.pick([
    [1, random.pick(LETTERS)],
    [1],
    [0, random.pick(LETTERS)],
    [2, letters[place + 1], letters[place]],
  ]);
  const misspelt = letters.toSpliced(place + (edit[0] === 2 ? 0 : random.below(2)), ...edit).join('');
  return misspelt === word ? withTypo(word, random) : misspelt;
}

/** The share of two-word queries that find the entry they came from: as it is spelt, and with one typo. */
export async function recall(store, random, queries) {
  await store.load();
  const { index } = store;
  const finds = async (query, record) =>
    (await selectAll(store, parseQuery(query), { correctsTypos: true })).includes(record);
  const hits = { exact: 0, typo: 0 };
  for (let asked = 0; asked < queries;) {
    const record = random.below(index.recordCount);
    const words = [
      ...new Set(
        index
          .step(record)
          .prompt?.toLowerCase()
          .match(/\b[a-z]{5,}\b/g),
      ),
    ];
    if (words.length < 2) continue;
    const [first] = words.splice(random.below(words.length), 1);
    const second = random.pick(words);
    hits.exact += Number(await finds(`${first} ${second}`, record));
    hits.typo += Number(await finds(`${withTypo(first, random)} ${second}`, record));
    asked++;
  }
  return { exact: hits.exact / queries, typo: hits.typo / queries };
}
