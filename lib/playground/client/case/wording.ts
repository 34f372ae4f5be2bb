const MAX_SHOWN_LENGTH = 300;

/** A long answer by its two ends. */
export const shortened = (text: string): string =>
  text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, 120)} … ${text.slice(-120)}` : text;
