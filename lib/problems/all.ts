// The registry: one line a problem.
export { dictionaryOrder } from './dictionary-order/index.js';
export { matchstickNumber } from './matchstick-number/index.js';
