export const MAX_N = 1_000_000;
export const MAX_K = 1_000_000_000;
/** The most bytes in a request's body, or in one row of a batch. */
export const MAX_CASE_BYTES = 4_000_000;
/** An answer with more new symbols than this is given as runs. */
export const MAX_NEW_SYMBOLS = 1_000_000;
/** Far past any answer, and low enough that an output's cost is still an exact integer. */
export const MAX_OUTPUT_LENGTH = 1_000_000_000_000;
/** The longest answer that `explain` draws. */
export const MAX_EXPLAINED_LENGTH = 2000;
export const MAX_JSON_DEPTH = 64;
