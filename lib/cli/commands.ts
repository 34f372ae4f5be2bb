import { type Command, InvalidArgumentError, Option } from 'commander';
import { BATCH_OPTIONS } from '../batch/options.js';
import { namedRules, PROBLEMS } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { MAX_N, MAX_ROWS } from '../support/limits.js';
import { quote } from '../support/wording.js';

// Every command and flag. A command's code is loaded only when it runs, which keeps start-up short.

const PROBLEM_NAMES = PROBLEMS.map(({ name }) => name).join(' or ');
const FILE = ['[file]', 'contest text or JSON; standard input if "-" or left out'] as const;
const TIMEOUT = ['--timeout <seconds>', 'for one case', seconds, 2] as const;
const SEED = ['--seed <seed>', 'any text; if left out, one is drawn and printed'] as const;
const WITH_N = ['--with-n', 'use the layout "n k" then the string, even where the contest writes "digits k"'] as const;
const SPLITS = ['test', 'train', 'all'];
const FORMATS = ['rows', 'openai', 'anthropic', 'bedrock', 'gemini'];

const EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  kmoves: [
    "echo '7 2 atcoder' | kmoves solve dictionary-order",
    'kmoves evaluate outputs.jsonl > results.jsonl',
    'kmoves help stress',
  ],
  solve: [
    "echo '7 2 atcoder' | kmoves solve dictionary-order",
    'kmoves solve matchstick-number 001.in --rule segments --json',
  ],
  check: [
    'kmoves check dictionary-order 001.in 001.out',
    './solution < 001.in | kmoves check matchstick-number 001.in - 001.ans',
    'kmoves check matchstick-number --protocol kattis 001.in 001.ans feedback/ < 001.out',
  ],
  validate: ['kmoves validate dictionary-order 001.in', 'kmoves validate matchstick-number tests'],
  explain: ["echo '508 2' | kmoves explain matchstick-number --rule segments"],
  generate: [
    'kmoves generate dictionary-order --seed 1 --out tests',
    'kmoves generate matchstick-number --rows --count 100000 | kmoves evaluate > results.jsonl',
  ],
  stress: [
    'kmoves stress dictionary-order -- ./a.out',
    'kmoves stress matchstick-number --rule segments -- python3 main.py',
  ],
  test: ['kmoves test dictionary-order tests --timeout 1 -- ./a.out'],
  tasks: [
    'kmoves tasks dictionary-order --seed 1 --n 8 > tasks.jsonl',
    'kmoves tasks matchstick-number --rule segments --seed 1 --format openai --model M > requests.jsonl',
  ],
  evaluate: [
    'kmoves evaluate outputs.csv --mode check --extract > results.jsonl',
    'cat output.jsonl errors.jsonl | kmoves evaluate --group M --min-score 0.7 > tonight.jsonl',
    'kmoves evaluate tests --problem dictionary-order --fields output:ans',
    'kmoves evaluate outputs.jsonl.gz --url http://localhost:3000 --summary summary.json',
  ],
  compare: ['kmoves compare last-night.jsonl tonight.jsonl'],
};

function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${max}.`);
  };
}

function seconds(text: string): number {
  const [, amount, unit] = /^(\d*\.?\d+)(ms|s|)$/.exec(text) ?? [];
  const value = Number(amount) / (unit === 'ms' ? 1000 : 1);
  if (value > 0 && value <= 86_400) return value;
  throw new InvalidArgumentError('It must be a time in seconds, such as 2, 0.5 or 500ms.');
}

function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1, such as 0.7 for 70%.');
}

const oneOf = (flag: string, help: string, choices: readonly string[]): Option =>
  new Option(flag, help).choices(choices);

/** An action that calls a module's `run` with the command's arguments, and then all its flags. */
function runs(load: () => Promise<{ run(...args: unknown[]): void | Promise<void> }>) {
  return async function (this: Command): Promise<void> {
    return (await load()).run(...this.processedArgs, this.optsWithGlobals());
  };
}

function refuseSeveralSources({ args }: Command): void {
  if (args.length <= 1) return;
  throw invalid(
    `evaluate takes one file, but ${quote(args[1])} is a second: join one model's files with cat, and give each model its own run`,
  );
}

/** Judges add arguments of their own, which the command sorts out. */
function forJudges(command: Command): Command {
  return command
    .option('--testset <name>', 'testlib passes this; it changes nothing')
    .option('--group <name>', 'the same')
    .allowUnknownOption();
}

export function declareCommands(program: Command): Command {
  const withRules = PROBLEMS.filter((problem) => namedRules(problem).length > 0);
  const rules = withRules.map((problem) => `for ${problem.name}: ${namedRules(problem).join(', ')}`);
  program
    .option('--rule <rule>', `${rules.join('; ')} (the first is the default)`)
    .option('--strict', "refuse a case past the contest's own limits")
    .option('--json', 'print JSON')
    .addOption(oneOf('--protocol <name>', 'for check and validate', ['testlib', 'kattis']).default('testlib'))
    .configureHelp({ showGlobalOptions: true });
  const onProblem = (name: string, description: string): Command =>
    program.command(name).description(description).argument('<problem>', PROBLEM_NAMES);

  onProblem('solve', 'print the answer, however long')
    .argument(...FILE)
    .action(runs(() => import('./solve.js')));

  forJudges(onProblem('check', 'judge an output, as a testlib checker or a Kattis output validator'))
    .argument(
      '<files...>',
      'testlib: INPUT OUTPUT [ANSWER [REPORT [-appes]]]; kattis: INPUT ANSWER DIR [FLAGS…], with the output on standard input',
    )
    .option('--extract', 'take the answer from prose')
    .option('--marked', 'take only a marked answer from prose')
    .addHelpText(
      'after',
      '\nExit codes: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL. Kattis: 42 right, 43 wrong.',
    )
    .action(runs(() => import('./check.js')));

  forJudges(onProblem('validate', "hold a test file to the contest's exact format and limits"))
    .argument('[files...]', 'files, or folders of tests; standard input if "-" or left out')
    .option('--testOverviewLogFileName <file>', 'write there the limits that the test reaches, as testlib does')
    .option('--testMarkupFileName <file>', "write the test there, in testlib's markup")
    .option('--testCase <number>', 'testlib passes this for a test of many cases; it changes nothing')
    .option('--testCaseFileName <file>', 'the same')
    .option(...WITH_N)
    .addHelpText('after', '\nExit codes: 0 valid, 2 not. Kattis: 42 valid, 43 not, 3 unreadable.')
    .action(runs(() => import('./validate.js')));

  onProblem('explain', 'draw a small case before and after, and list the moves')
    .argument(...FILE)
    .action(runs(() => import('./explain.js')));

  const shapes = PROBLEMS.map(
    ({ name, shapes }) =>
      `\nShapes of ${name}, and what each catches:\n${shapes.map((s) => `  ${s.name.padEnd(18)}${s.catches}`).join('\n')}`,
  );
  onProblem('generate', 'write seeded cases, in shapes that catch wrong solutions')
    .option(...SEED)
    .option('--n <n>', 'the length of every case', wholeNumber(MAX_N))
    .option(
      '--count <count>',
      'how many (default: a whole suite, or 1 when printing contest text)',
      wholeNumber(100_000_000),
    )
    .option('--shape <name>', 'only this shape')
    .option('--out <dir>', 'write 001.in, 001.ans and so on there')
    .option('--force', 'with --out, replace files that hold something else')
    .option('--rows', 'print rows for a batch, as --json does')
    .option('--huge', "let k reach the contest's limit, however long the answer")
    .option(...WITH_N)
    .addHelpText('after', shapes.join('\n'))
    .action(runs(() => import('./generate.js')));

  onProblem('stress', 'run your program on many cases, and shrink the first that it fails')
    .usage('<problem> [options] -- <command...>')
    .argument('<command...>', 'reads a case on standard input, and prints its answer')
    .option(...SEED)
    .option(...TIMEOUT)
    .option(
      '--count <count>',
      "only this many of the shapes' cases (default: 200, then the corner cases)",
      wholeNumber(1_000_000),
    )
    .option('--huge', "add a case at the contest's largest k, whose answer can be 500 MB")
    .option(...WITH_N)
    .action(runs(() => import('./stress/run.js')));

  onProblem('test', 'run your program on test files, and on each test in folders')
    .usage('<problem> <tests...> [options] -- <command...>')
    .argument(
      '<tests...>',
      "files, or folders of .in files, of AtCoder's in/ and out/, or of Polygon's 01, 02 and so on",
    )
    .option(...TIMEOUT)
    .option('--fail-fast', 'stop at the first test that fails')
    .action(runs(() => import('./test.js')));

  onProblem('tasks', 'write prompts for a model, under ids that name their cases')
    .option(...SEED)
    .option('--count <count>', 'how many (default: 100)', wholeNumber(MAX_ROWS))
    .option('--n <range>', 'the length: a number or a range (default: 4-12)')
    .option('--k <range>', 'the moves: a number or a range (default: 1 to n)')
    .addOption(oneOf('--split <set>', 'train and test share no case; all draws from both (default: test)', SPLITS))
    .addOption(oneOf('--format <format>', "rows, or a provider's batch requests", FORMATS).default('rows'))
    .option('--model <model>', 'the model that the requests name, for openai and anthropic')
    .option(
      '--max-tokens <count>',
      'the limit on a reply (default: none, or 32000 for anthropic)',
      wholeNumber(10_000_000),
    )
    .action(runs(() => import('./tasks.js')));

  const evaluate = program
    .command('evaluate')
    .description('solve or check every row of a batch, and summarise')
    .argument('[source]', 'JSON Lines, a JSON array or CSV, gzipped or not; or a folder of tests; or standard input')
    .option('--cases <file>', 'join each reply to the case with its id in that file')
    .option('--min-score <score>', 'exit 1 if the score is below this, with each missing reply counted wrong', fraction)
    .option('--jobs <count>', 'the most threads for a large file (default: one a core, up to 4)', wholeNumber(256))
    .option('--summary <file>', 'write the summary there, as JSON')
    .option('--url <url>', 'run it on that deployment, with the key in KMOVES_API_KEY')
    .allowExcessArguments()
    .hook('preAction', refuseSeveralSources)
    .action(runs(() => import('./evaluate/run.js')));
  for (const [name, { argument, help }] of Object.entries(BATCH_OPTIONS)) {
    const isGlobal = program.options.some((option) => option.name() === name);
    if (!isGlobal) evaluate.option(argument ? `--${name} <${argument}>` : `--${name}`, help);
  }

  program
    .command('compare')
    .description('say whether one run of evaluate beats another by more than chance')
    .argument('<a>', 'the earlier results')
    .argument('<b>', 'the later results')
    .option('--fail-if-worse', "exit 1 if B is worse, or if fewer than half of A's tasks can be compared")
    .action(runs(() => import('./compare/run.js')));

  for (const command of [program, ...program.commands])
    command.addHelpText('after', ['\nExamples:', ...EXAMPLES[command.name()]].join('\n  '));
  return program;
}
