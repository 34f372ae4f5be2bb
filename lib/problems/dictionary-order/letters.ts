export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
