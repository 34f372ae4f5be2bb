import * as v from 'valibot';
import { STATUSES } from '../batch/engine/batch.js';
import { CACHE_STATUSES } from '../core/cache.js';
import { runsSchema } from '../core/fields.js';
import { VERDICTS } from '../core/verdict.js';
import { STATUS_OF } from './replies.js';

// The shapes of the replies, for the OpenAPI document. The tests hold real replies against them.

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const time = v.pipe(v.string(), v.isoTimestamp());
const failure = v.object({ code: v.picklist(Object.keys(STATUS_OF)), message: v.string() });

const solution = {
  problem: v.string(),
  rule: v.nullable(v.string()),
  n: count,
  k: count,
  answer: v.pipe(v.nullable(v.string()), v.description('Null when it is too long: then runs holds it.')),
  runs: v.optional(runsSchema),
  length: count,
  moves: count,
};

const slot = v.object({ place: count, segment: v.string() });
const anyStep = { cost: count, text: v.string() };
const step = v.variant('type', [
  v.object({ type: v.literal('letter'), letter: v.string(), from: count, to: count, ...anyStep }),
  v.object({ type: v.literal('stick'), from: slot, to: slot, ...anyStep }),
  v.object({ type: v.literal('digit'), place: count, from: v.nullable(v.string()), to: v.string(), ...anyStep }),
]);

const counts = v.object({
  total: count,
  solved: count,
  errors: count,
  verdicts: v.object(Object.fromEntries(VERDICTS.map((verdict) => [verdict, count]))),
  accuracy: v.nullable(v.number()),
  matchesRules: v.record(v.string(), count),
});

const batch = v.object({
  id: v.string(),
  owner: v.string(),
  status: v.picklist(STATUSES),
  total: v.pipe(v.nullable(count), v.description('Null until the file has been read.')),
  done: count,
  options: v.record(v.string(), v.union([v.string(), v.boolean()])),
  source: v.optional(v.object({ name: v.string(), etag: v.string() })),
  createdAt: time,
  endedAt: v.optional(time),
  error: v.optional(failure),
  summary: v.optional(
    v.object({
      ...counts.entries,
      problems: v.record(v.string(), counts),
      groups: v.record(v.string(), counts),
      ignoredFields: v.array(v.string()),
    }),
  ),
  resultsUrl: v.optional(v.string()),
});

const problem = v.object({
  name: v.string(),
  title: v.string(),
  description: v.string(),
  field: v.string(),
  alphabet: v.string(),
  rules: v.array(v.string()),
  ruleNotes: v.record(v.string(), v.string()),
  picture: v.picklist(['tiles', 'matchsticks']),
  defaultRule: v.nullable(v.string()),
  limits: v.object({ n: count, k: count }),
  contestLimits: v.array(
    v.object({ rule: v.nullable(v.string()), n: count, k: v.union([count, v.literal('n')]), leadingZero: v.boolean() }),
  ),
  samples: v.array(v.object({ input: v.string(), rule: v.nullable(v.string()), answer: v.string() })),
});

export type ProblemListing = v.InferOutput<typeof problem>;

export const REPLY_SCHEMAS = {
  Problems: v.object({ problems: v.array(problem) }),
  Solution: v.object({ ...solution, key: v.string(), cache: v.picklist(CACHE_STATUSES) }),
  Explanation: v.object({ ...solution, before: v.string(), steps: v.array(step) }),
  Verdict: v.object({
    verdict: v.picklist(VERDICTS),
    reason: v.string(),
    moves: v.nullable(count),
    matchesRules: v.array(v.string()),
  }),
  Upload: v.object({ upload: v.string(), url: v.string() }),
  Batch: batch,
  Batches: v.object({ batches: v.array(batch), cursor: v.nullable(v.string()) }),
  Error: v.object({ error: failure }),
  GatewayError: v.object({ message: v.string() }),
};
