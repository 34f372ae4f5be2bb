import { problemHandler } from '../lib/lambda/problem-handler.js';
import { dictionaryOrder } from '../lib/problems/dictionary-order/index.js';

export const handler = problemHandler(dictionaryOrder);
