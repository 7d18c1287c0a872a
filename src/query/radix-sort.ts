const DIGITS = 2 ** 16;
const FEW = 4096;

/** A stable sort of rows by a number each. Comparing takes a second for a million, and this a few hundredths. */
export function sortedByKeys(rows: Uint32Array, keys: Float64Array): Uint32Array {
  let order = new Uint32Array(rows.length);
  for (let at = 0; at < order.length; at++) order[at] = at;
  if (rows.length < FEW)
    return order.sort((left, right) => keys[left]! - keys[right]! || left - right).map((at) => rows[at]!);

  // A double's bits order as it does once its sign is flipped, and for a negative one all the others too.
  const digits = new Uint16Array(keys.slice().buffer);
  for (let at = 0; at < digits.length; at += 4) {
    if (digits[at + 3]! < 0x8000) digits[at + 3]! ^= 0x8000;
    else for (let place = at; place < at + 4; place++) digits[place]! ^= 0xffff;
  }
  let spare = new Uint32Array(rows.length);
  for (let place = 0; place < 4; place++) {
    const starts = new Uint32Array(DIGITS + 1);
    for (let at = place; at < digits.length; at += 4) starts[digits[at]! + 1]!++;
    if (starts.includes(rows.length)) continue;
    for (let digit = 1; digit < DIGITS; digit++) starts[digit]! += starts[digit - 1]!;
    for (let at = 0; at < order.length; at++) spare[starts[digits[order[at]! * 4 + place]!]!++] = order[at]!;
    [order, spare] = [spare, order];
  }
  for (let at = 0; at < order.length; at++) order[at] = rows[order[at]!]!;
  return order;
}
