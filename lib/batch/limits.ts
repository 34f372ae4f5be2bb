export const MAX_ROWS = 1_000_000;
/** After decompression. */
export const MAX_FILE_BYTES = 1_000_000_000;
export const MAX_GROUPS = 1000;
/** For an id or a group. */
export const MAX_NAME_BYTES = 256;
/** The summary names no more ignored fields than this. */
export const MAX_IGNORED_FIELDS = 100;
/** In a result line, an answer with more new symbols than this is given as runs. */
export const MAX_NEW_SYMBOLS_IN_BATCH = 1000;
