export const MAX_LINE_BYTES = 128 * 2 ** 20;
export const MAX_DEPTH = 256;

export const TOO_LONG = `longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB a line`;
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;
