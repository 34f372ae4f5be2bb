import { solve } from 'kmoves';
import { seededRandom } from '../../lib/cases/random.js';
import { contestMethod } from '../problems/dictionary-order/twins.js';
import { contestTable } from '../problems/matchstick-number/twins.js';
import { atLeast, atMost, median, medians, ms } from './measure.js';

const N = 1_000_000;
const BUDGETS = [0, 1, 2, 1001, N / 2, N, 2 * N, 3 * N, 1_000_000_000];
const SWEEPS = 5;
const [LETTERS, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const random = seededRandom('bench');

const word = (s, k) => solve('dictionary-order', { s, k });
const number = (rule) => (digits, k) => solve('matchstick-number', { digits, k, rule });
const SUBJECTS = [
  { name: 'dictionary-order', solver: word, symbols: LETTERS, few: ['a', 'az'], limit: 8 },
  { name: 'statement', solver: number('statement'), symbols: DIGITS, few: ['9', '07'], limit: 5 },
  ...['conserved', 'segments'].map((name) => ({
    name,
    solver: number(name),
    symbols: DIGITS,
    few: [...DIGITS, '04', '08', '17', '25', '34', '69'],
    limit: 20,
  })),
];

function onePass(s) {
  const counts = new Int32Array(128);
  for (let i = 0; i < s.length; i++) counts[s.charCodeAt(i)]++;
  return counts;
}

function stringsOf({ symbols, few }) {
  const shuffled = random.text(symbols, N);
  const sorted = Buffer.from(shuffled).sort();
  return [
    ['random', shuffled],
    ['sorted', sorted.toString('latin1')],
    ['reversed', sorted.reverse().toString('latin1')],
    ...few.map((some) => [`only ${[...some].join(' and ')}`, random.text(some, N)]),
  ];
}

/** The worst of many timings is the unluckiest. So each case is timed in several sweeps, and its middle one counts. */
async function againstOnePass(subject) {
  const strings = stringsOf(subject);
  const timed = strings.flatMap(([shape, text]) => BUDGETS.map((k) => ({ shape, text, k, times: [], ratios: [] })));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const { text, k, times, ratios } of timed) {
      const [time, pass] = await medians([() => subject.solver(text, k), () => onePass(strings[0][1])], 3);
      times.push(time);
      ratios.push(time / pass);
    }
  }
  const cases = timed.map(({ shape, k, times, ratios }) => ({ shape, k, time: median(times), ratio: median(ratios) }));
  const { shape, k, time, ratio } = cases.reduce((a, b) => (b.ratio > a.ratio ? b : a));
  const typical = median(cases.map((each) => each.ratio)).toFixed(1);
  const detail = `${shape}, k = ${k}: ${ms(time)}; the median of ${cases.length} cases is ${typical} ×`;
  return atMost(subject.limit, `\`${subject.name}\`, n = 1,000,000, worst case`, ratio, '× one pass', detail);
}

function bytesAllocated(work) {
  const used = () => process.memoryUsage().heapUsed + process.memoryUsage().external;
  const samples = Array.from({ length: 9 }, () => {
    globalThis.gc();
    globalThis.gc(); // The second frees the buffers that the first found dead.
    const before = used();
    work();
    return used() - before;
  });
  return median(samples);
}

async function* scaling() {
  const growths = [];
  for (const { name, solver, symbols } of SUBJECTS) {
    const works = [N / 10, N].map((n) => solver.bind(null, random.text(symbols, n), n / 2));
    const [small, large] = await medians(works, 31, 3);
    const [few, many] = works.map(bytesAllocated);
    growths.push({ name, time: large / small, memory: many / few });
  }
  for (const what of ['time', 'memory']) {
    const worst = growths.reduce((a, b) => (b[what] > a[what] ? b : a));
    yield atMost(12, `n from 100,000 to 1,000,000: ${what}`, worst[what], '×', `the worst is \`${worst.name}\``);
  }
}

export async function* solvers() {
  for (const subject of SUBJECTS) yield await againstOnePass(subject);

  const slowest = async (cases, ours, theirs, rounds) => {
    const gains = [];
    for (const [text, k] of cases) {
      const repeats = Math.ceil(100_000 / text.length); // Small cases are too quick to time one by one.
      const many = () => Array.from({ length: repeats }, () => ours(text, k));
      const [mine, contest] = await medians([many, () => theirs(text, k)], rounds, 2);
      gains.push({ k, gain: (contest * repeats) / mine, contest });
    }
    const { k, gain, contest } = gains.reduce((a, b) => (b.gain < a.gain ? b : a));
    return [gain, '× faster', `at worst, k = ${k}; the contest's takes ${ms(contest)}`];
  };
  const letters = random.text(LETTERS, N);
  for (const [range, budgets] of Object.entries({ 'k ≤ n/2': [0, 1001, N / 2], 'k = n': [N] })) {
    const gain = await slowest(
      budgets.map((k) => [letters, k]),
      word,
      contestMethod,
      7,
    );
    yield atLeast(10, `\`dictionary-order\` against the contest's method, ${range}`, ...gain);
  }
  const numberCases = [500, 1000, 2000, 3500].map((k) => [random.text(DIGITS, 500), k]);
  const table = (digits, k) => contestTable(digits, k, 'segments', 0);
  yield atLeast(
    100,
    "`segments`, n = 500, against the contest's table",
    ...(await slowest(numberCases, number('segments'), table, 15)),
  );
  yield* scaling();
}
