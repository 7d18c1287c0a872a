export const MAX_LINE_BYTES = 128 * 2 ** 20;
export const MAX_DEPTH = 256;
export const MAX_UNPACKED_BYTES = 2 * 2 ** 30;

export const TOO_LONG = `longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB a line`;
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;
export const UNPACKS_TOO_LARGE = `unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 2 ** 30} GiB; unpack it first`;
