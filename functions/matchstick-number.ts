import { problemHandler } from '../lib/lambda/problem-handler.js';
import { matchstickNumber } from '../lib/problems/matchstick-number/index.js';

export const handler = problemHandler(matchstickNumber);
