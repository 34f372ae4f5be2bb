export const EXIT_FOUND_FAILURE = 1;
export const EXIT_BAD_INPUT = 2;

// testlib's checkers.
export const EXIT_WRONG_ANSWER = 1;
export const EXIT_WRONG_FORMAT = 2;
export const EXIT_JUDGE_FAILED = 3;

// Kattis's validators.
export const EXIT_KATTIS_ACCEPTED = 42;
export const EXIT_KATTIS_REJECTED = 43;
