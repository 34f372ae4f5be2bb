import * as v from 'valibot';
import { CACHE_STATUSES } from '../answers/cache.js';
import { explanationSchema } from '../answers/explanation.js';
import { solutionSchema } from '../answers/solution.js';
import { batchViewSchema } from '../batch/engine/view.js';
import { verdictSchema } from '../judge/verdict.js';
import { failureSchema } from '../support/errors.js';
import { countSchema } from '../support/schema.js';

// The replies by name, for the OpenAPI document and the handlers' types. The tests hold real replies against them.

const rule = v.nullable(v.string());
const contestK = v.union([countSchema, v.literal('n')]);
const problem = v.object({
  name: v.string(),
  title: v.string(),
  description: v.string(),
  field: v.string(),
  alphabet: v.string(),
  rules: v.array(v.string()),
  ruleNotes: v.record(v.string(), v.string()),
  defaultRule: rule,
  limits: v.object({ n: countSchema, k: countSchema }),
  contestLimits: v.array(v.object({ rule, n: countSchema, k: contestK, leadingZero: v.boolean() })),
  samples: v.array(v.object({ input: v.string(), rule, answer: v.string() })),
});

export type ProblemListing = v.InferOutput<typeof problem>;

export const REPLY_SCHEMAS = {
  Problems: v.object({ problems: v.array(problem) }),
  Solution: v.object({ ...solutionSchema.entries, key: v.string(), cache: v.picklist(CACHE_STATUSES) }),
  Explanation: explanationSchema,
  Verdict: verdictSchema,
  Upload: v.object({ upload: v.string(), url: v.string() }),
  Batch: batchViewSchema,
  Batches: v.object({ batches: v.array(batchViewSchema), cursor: v.nullable(v.string()) }),
  Error: v.object({ error: failureSchema }),
  GatewayError: v.object({ message: v.string() }),
};
