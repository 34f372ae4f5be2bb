import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tasks } from '../../../lib/index.js';
import { evaluate, jsonLines } from '../../support/rows.js';

const ROWS = [
  { id: 'p', problem: 'dictionary-order', input: '10 3\nhelloworld', output: 'dehloworll', group: 'Zoë’s €5 "model"' },
  { id: 'q', problem: 'matchstick-number', digits: '007', k: 4, output: '11701', group: 'a,b;c\td]}' },
];
const LINES = jsonLines(ROWS);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const latin1 = (bytes) => Buffer.from(bytes, 'latin1');

function csv(delimiter, columns = ['id', 'problem', 'input', 'digits', 'k', 'output', 'group']) {
  const cell = (value = '') => (/[",;\t\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  const rows = ROWS.map((row) => columns.map((name) => cell(row[name.trim().toLowerCase()])));
  return [columns, ...rows].map((cells) => `${cells.join(delimiter)}\r\n`).join('');
}
const withoutLines = ({ lines, summary }) => ({ lines: lines.map(({ line: _, ...rest }) => rest), summary });

test('the clean file has the right results', async () => {
  expect((await evaluate(LINES)).lines).toMatchObject([
    { id: 'p', line: 1, group: ROWS[0].group, verdict: 'accepted' },
    { id: 'q', line: 2, verdict: 'too_many_moves', matchesRules: ['segments'], answer: '11997' },
  ]);
});

describe.each([1, 3, 1 << 16])('in pieces of %i bytes, the same results come from', (pieceSize) => {
  test.each([
    ['a BOM, CRLF and blank lines', `\ufeff\r\n \r\n${LINES.replaceAll('\n', '\r\n\r\n')}`],
    ['lone CRs and no last newline', LINES.trim().replaceAll('\n', '\r')],
    ['UTF-16LE', utf16(LINES)],
    ['UTF-16BE', utf16(LINES).swap16()],
    ['gzip', gzipSync(LINES)],
    ['gzipped files joined end to end', Buffer.concat(ROWS.map((row) => gzipSync(jsonLines([row]))))],
    ['files with BOMs joined end to end', ROWS.map((row) => `\ufeff${jsonLines([row])}`).join('')],
    ['an array on one line', JSON.stringify(ROWS)],
    ['an indented array in gzipped UTF-16', gzipSync(utf16(JSON.stringify(ROWS, null, 2)))],
    ['indented objects', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n')],
    ['custom_id', LINES.replaceAll('"id"', '"custom_id"')],
    ['commas', csv(',')],
    ['semicolons', csv(';')],
    ['line ends of every kind', csv(',').replace('\r\n', '\r').replace('\r\n', '\n')],
    ['a title with the signature of a bitmap', `BM25 baseline\n${csv(',')}`],
    ['a quoted title of two lines', `"Runs\nid,s,k,n,rule,strict,group,output"\n${csv(',')}`],
    ['a title that is not UTF-8', Buffer.concat([latin1('BM25 mod\xe8le\n'), Buffer.from(csv(','))])],
    ['tabs in UTF-16', utf16(csv('\t'))],
    ['a header in any case and order', csv(',', ['OUTPUT', ' K ', 'Group', 'Digits', 'Input', 'Problem', 'ID'])],
    ['a title and blank rows', `Input;;\r\n"Results, week 3";;\r\n;;\r\n${csv(';')};;;;;;\r\n\r\n`],
    ["Excel's sep line", `sep=;\r\n${csv(';')}`],
    ['a repeated header', csv(',').replace(/^(.*\r\n)([\s\S]*?\r\n)/, '$1$2$1')],
    ['an unnamed first column', csv('\t', ['', 'id', 'problem', 'input', 'digits', 'k', 'output', 'group'])],
    ['protected zeros and a float k', csv(',').replace(',007,4,', ',"=""007""",4.0,')],
    ['a capital that the spreadsheet added', csv(',').replace('matchstick', 'Matchstick')],
    ['spaces around the delimiters', csv(',').replace('p,dictionary-order,', 'p , dictionary-order , ')],
  ])('%s', async (_, file) => {
    expect(withoutLines(await evaluate(file, {}, pieceSize))).toEqual(withoutLines(await evaluate(LINES)));
  });
});

test("a row's line is where it starts in the file, and in an array its position", async () => {
  const linesOf = async (file) => (await evaluate(file, {}, 5)).lines.map(({ line }) => line);
  expect(await linesOf(`\r\n${LINES.replace('\n', '\r\n\n')}`)).toEqual([2, 4]);
  expect(await linesOf(`\nTitle\n${csv(',').replace('\r\n', '\r\n\r\n,,\r\n')}`)).toEqual([6, 8]);
  expect(await linesOf('\r\r"A\r\ntitle"\n\ns,k\r\nb,1\r\r\n"a\r\n",1\rc,1')).toEqual([7, 9, 11]);
  expect(await linesOf(JSON.stringify(ROWS, null, 2))).toEqual([1, 2]);
});

const GOOD = '{"problem":"dictionary-order","s":"ba","k":2}';
const HEADER = 'problem,digits,k,output\n';
const GOOD_CELLS = 'matchstick-number,1,3,71\n';

test.each([
  [`{"id": oops\n${GOOD}`, 'broken JSON'],
  [`Nightly run\n${GOOD}`, 'broken JSON'],
  [`[1, 2]\n${GOOD}`, 'must be a JSON object'],
  [`[{"id": oops}, ${GOOD}]`, 'broken JSON'],
  [`[null, ${GOOD}]`, 'must be a JSON object'],
  [`[\n {\n  "id": "a"b",\n  "k": 1\n },\n ${GOOD}\n]`, 'broken JSON'],
  [`{"s":"${'a'.repeat(4_000_000)}"}\n${GOOD}`, 'over 4,000,000 bytes'],
  [`[{"s":"${'é'.repeat(2_000_000)}"},${GOOD}]`, 'over 4,000,000 bytes'],
  [`{"problem":"matchstick-number","digits":12345678901234567890,"k":1}\n${GOOD}`, 'may have been rounded'],
  [`{"problem":"matchstick-number","input":"1 3 1","output":1e21}\n${GOOD}`, 'may have been rounded'],
  [`${HEADER}matchstick-number,1.91E+18,3,71\n${GOOD_CELLS}`, 'a spreadsheet has rounded'],
  [`${HEADER}matchstick-number,1,3,"7,11111E+15"\n${GOOD_CELLS}`, 'a spreadsheet has rounded'],
  [`${HEADER}matchstick-number,1,1E+09,71\n${GOOD_CELLS}`, 'a spreadsheet has rounded'],
  [`${HEADER}matchstick-number,1,1.000,71\n${GOOD_CELLS}`, 'k must be a whole number'],
  [`${HEADER}matchstick-number,1,3,7,1\n${GOOD_CELLS}`, 'has 5 cells, but the header has 4'],
])('bad row %# is one error line, and the next row is read', async (file, cause) => {
  const { lines } = await evaluate(file);
  expect(lines.map(({ error }) => error?.message)).toEqual([expect.stringContaining(cause), undefined]);
});

test.each([
  ['id,output', 'b,715,959', { id: 'b' }],
  ['output,custom_id', '715,959,b', { id: 'b' }],
  ['prompt,id,output', 'So, well,b,71', { id: null }],
  ['id,output,group', 'a,71,m\nb,715,959,m', { id: 'b', group: 'm' }],
  ['id,group,output', 'a,m,71\nb,m,715,959', { id: 'b', group: 'm' }],
  ['id,group,output', 'b,m, hot,71', { id: 'b' }],
  ['id,output,group', 'b,71,m, hot', { id: 'b' }],
  ['id,output,group', `b,${'7'.repeat(4_000_000)},m`, { id: 'b', group: 'm' }],
])('bad row %# under %s keeps the id and group that are sure', async (header, rows, expected) => {
  const { id, group, error } = (await evaluate(`${header}\n${rows}\n`)).lines.at(-1);
  expect({ id, group }).toEqual(expected);
  expect(error.message).toMatch(/cells, but the header has|over 4,000,000 bytes/);
});

test('the summary names the columns that were not read, and unnamed ones that hold something', async () => {
  const { summary } = await evaluate('problem,s,k,Notes,,,__proto__\ndictionary-order,a,0\ndictionary-order,a,0,,,x\n');
  expect(summary).toMatchObject({ solved: 2, ignoredFields: ['notes', '__proto__', 'column 6'] });
});

test('an array that is cut short ends in an error line', async () => {
  const { lines } = await evaluate(`[${GOOD}, {"problem": "dict`);
  expect(lines).toMatchObject([
    { answer: 'ab' },
    { line: 2, error: { message: expect.stringContaining('cut short') } },
  ]);
});

test.each([
  ['', 'no rows'],
  ['\n \n', 'no rows'],
  ['[]', 'no rows'],
  [HEADER, 'no rows'],
  ['name,score\nx,1\n', 'neither JSON nor CSV'],
  ['PK\x03\x04 and so on', 'a workbook'],
  [Buffer.from(GOOD, 'utf16le'), 'UTF-16 without a byte order mark'],
  [Buffer.from(`\n${HEADER}`, 'utf16le'), 'UTF-16 without a byte order mark'],
  ['BM25 baseline\nname,score\n', 'neither JSON nor CSV'],
  [latin1('s,k,output\xa0\nba,2,ab\n'), 'not UTF-8 in "output"; save the file as CSV UTF-8'],
  [gzipSync(LINES).subarray(0, 60), 'damaged or cut short'],
  ['digits,k,K\n1,2,3\n', 'two columns named "k"'],
  [`${HEADER}${GOOD_CELLS}x,"1,3,71\n${GOOD_CELLS}`, 'line 3 opens a quote'],
  [`${HEADER}${GOOD_CELLS}${','.repeat(16_384)}\n`, 'over 16,384 columns on line 3'],
  [`${','.repeat(16_384)}${HEADER}${GOOD_CELLS}`, 'over 16,384 columns on line 1'],
  [`${HEADER}${'7'.repeat(16_200_000)}`, 'line 2 is over 16,000,000 characters'],
  ['{"note":{"0":"a","1":"b"},"digits":{"0":"41","1":"41"},"k":{"0":1,"1":1}}', 'orient="records"'],
  [JSON.stringify({ id: { ...new Array(500_000).fill('abc') } }, null, 1), 'orient="records"'],
])('unreadable file %# says why', async (file, cause) => {
  await expect(evaluate(file)).rejects.toThrow(cause);
});

describe('no row vanishes or changes its meaning', () => {
  const read = (file, pieceSize) => evaluate(file, { extract: true }, pieceSize);
  const [{ id: TASK, answer: RIGHT }] = tasks('dictionary-order', { count: 1 });
  const row = (id, more) => `{"id":${id},"digits":"41","k":1,${more}}`;

  test.each([
    [
      'a second header in another order',
      'id,s,k,output\n1,cab,2,acb\n\ufeff"output",k,s\nacb,2,cab\ncab,2,acb\n',
      ['accepted', 'accepted', 'not_optimal'],
    ],
    ['a row of words that are column names', 's,k,output\ninput,0,input\nk,0,s\n', ['accepted', 'illegal']],
    [
      'replies that are column names',
      `id,prompt,output\n${TASK},,Input\n${TASK},input,output\n${TASK},,${RIGHT}\n`,
      ['malformed', 'illegal', 'accepted'],
    ],
    [
      'a reply that holds a better header',
      `id,output\nc1,"So\ns,k,n\n"\n${TASK},${RIGHT}\n`,
      [expect.any(Object), 'accepted'],
    ],
    ...['"We read the input, n, k, s, and sort"', 'We read the input, n, k, s', '"So\ns;k;n\n"'].map((reply) => [
      `the first reply ${JSON.stringify(reply)}`,
      `id,output\nc1,${reply}\n${TASK},${RIGHT}\n`,
      [expect.any(Object), 'accepted'],
    ]),
    [
      'a row that names the column of a failed request',
      `id,output,error\nerror,output,\n${TASK},${RIGHT}\n`,
      [expect.any(Object), 'accepted'],
    ],
    [
      'colour codes and a zero byte',
      'digits,k,output\n41,1,\0 \x1b[1mAnswer\x1b[0m: \x1b[1m71\x1b[0m\n41,1,71\n',
      ['accepted', 'accepted'],
    ],
    ['a reply "Input" under a plain id', `id,output\nc1,Input\n${TASK},${RIGHT}\n`, [expect.any(Object), 'accepted']],
    [
      'joined rows that are spaced differently',
      `${row(1, '"output":"71"')}{ "s":"ba","k":2}${' '.repeat(20)}{}`,
      ['accepted', 'ab', expect.any(Object)],
    ],
    [
      'two column names beside an id',
      'id,input,output\nb,input,output\nc,2 2 ba,ab\n',
      [expect.any(Object), expect.any(Object)],
    ],
    ['a title that names columns', 'Scores; digits; k\nlast night\nid,digits,k,output\n1,41,1,71\n', ['accepted']],
    ["R's exponent", 'digits,k\n1,1e+01\n', ['111111']],
    ['rewritten numbers', 'digits,k,output\n007,4,"11,997"\n007,4,11997.0\n', ['accepted', 'accepted']],
    [
      'quotes that are plain text',
      'digits,k,output\n41,1,A 5" stick gives 71\n41,1,"""a \\""b\\"". So 71"""\n',
      ['accepted', 'accepted'],
    ],
    ['a name with the signature of a bitmap', 'BMI,digits,k\n1,41,1\n', ['71']],
    [
      "Python's NaN",
      `${row(1, '"output":"NaN \\" 71","p":[NaN,-Infinity]')}\n${row(2, '"output":NaN')}`,
      ['accepted', 'malformed'],
    ],
    [
      'rows joined without a newline',
      `${row(1, '"output":"71"')}\ufeff${row(2, '"a":"}{","output":"41"')}`,
      ['accepted', 'not_optimal'],
    ],
  ])('with %s', async (_, file, expected) => {
    expect((await read(file)).lines.map(({ verdict, answer, error }) => verdict ?? answer ?? error)).toEqual(expected);
  });

  test('when two stray quotes make legal CSV, a note says so', async () => {
    const { summary } = await read('digits\tk\toutput\n41\t1\t"71\n41\t1\t77\n41\t1\tIt is 71"\n');
    expect(summary.notes).toEqual([expect.stringContaining('the cell on line 2 holds what look like rows')]);
    expect((await read('input,digits,output\n"2 1\n41",41,"Well,\n7, or, rather\n71"\n')).summary.notes).toEqual([]);
  });

  test.each([
    'id,output,digits,k\n1,"71,41,1\n2,71",41,1\n',
    'id,output,digits,k\n1,"So.\nIt is 77,41,1\n2,Well.\nIt is 71",41,1\n',
    'output,digits,k\n"So.\n77,41,1\n71",41,1\n',
    'digits,k,output\n41,"1,77\n41,1",71\n',
    `digits,k,output\n41,1,"${'71\n41,1,'.repeat(500_001)}71"\n`,
  ])('wherever that cell is in its row, as in file %#', async (file) => {
    expect((await read(file)).summary.notes[0]).toContain('the cell on line 2 holds what look like rows');
  });

  test.each([TASK, 'c1'])('when they swallow rows that have only an id such as %s, too', async (id) => {
    const { summary } = await read(`id,output\n${id},"a\n${id},b"\n`);
    expect(summary.notes.join()).toContain('the cell on line 2 holds what look like rows');
  });

  test.each([
    ['id,output', (reply) => `${TASK},"${reply}"`],
    ['output,id', (reply) => `"${reply}",${TASK}`],
    ['digits,k,output', (reply) => `41,1,"${reply}"`],
  ])('when a reply under %s has commas on a later line', async (header, rowOf) => {
    const reply = 'Let me think.\nFirst, 2 moves, then sort.\n<answer>a</answer>';
    const { lines, summary } = await read(`${header}\n${rowOf(reply.padEnd(4_000_001))}\n${rowOf(reply)}\n`);
    expect(lines).toMatchObject([{ error: { code: 'too_large' } }, { extracted: 'a' }]);
    expect(summary.notes.join()).not.toContain('look like rows');
  });

  test('when contest text of two lines is the only column', async () => {
    const { summary } = await evaluate('input\n"2 2\nba"\n', { problem: 'dictionary-order' });
    expect(summary).toMatchObject({ solved: 1, notes: [] });
  });

  test('when such a reply has a plain id', async () => {
    const { summary } = await read('id,output\nc1,"Let me think.\nFirst, sort it."\n');
    expect(summary.notes.join()).not.toContain('look like rows');
  });

  test.each([
    ['id,output\nc1,"71\nc2,It is "71"\n', 'line 2 opens a quote'],
    ['digits,k,output\n41,1,"71\n41,1,"7, 1"\n', 'line 2 opens a quote'],
    ['digits,k,output\n41,1,71\n41,1,"71" is best\n', 'line 3 opens a quote'],
    ['id,output,digits,k\n1,"So.\nIt is 77,41,1\n2,77,41,1\n3,"It is 71.",41,1\n', 'line 2 opens a quote'],
    ['input,output\n"2 1\n41","71\n', 'line 3 opens a quote'],
    [`digits,k,output\n41,1,"${'41,1,""71""\n'.repeat(1_500_000)}`, 'line 2 opens a quote'],
    ['"Night 3" results\ndigits,k,output\n41,1,71\n', 'line 1 opens a quote'],
    ['Runs\n"Night 3" results\ndigits;k;output\n41;1;"71"\n', 'line 2 opens a quote'],
    ['"Night 3\ndigits,k,output\n41,1,71\n', 'line 1 opens a quote'],
    ['digits,k,output\n41,1,"It is \\"71\\""\n', /line 2 .* double each quote .*Spark/],
    [Buffer.from('89504e470d0a1a0a0000000d49484452000000010a7b22', 'hex'), 'png'],
    [Buffer.from('28b52ffd0458010000', 'hex'), 'zst'],
  ])('as file %# fails, naming the cause', async (file, cause) => {
    await expect(read(file)).rejects.toThrow(cause);
  });

  const damaged = (field) => Buffer.from(`${row(1, `"${field}":"cut \xe2\x80"`)}\n`, 'latin1');
  const sound = Buffer.from(`${row(2, '"group":"modèle","output":"“71”"')}\n`);

  test('when bytes that are not UTF-8 are in a column or a part of a reply that does not matter', async () => {
    const { lines } = await read(latin1('digits,k,r\xe9sum\xe9,output\n41,1,\xe9t\xe9,Voil\xe0: 71\n'));
    expect(lines).toMatchObject([{ verdict: 'accepted' }]);
  });

  test.each([7, 1 << 16])('when an id or a group cannot be decoded, in pieces of %i bytes', async (pieceSize) => {
    const { lines } = await read(Buffer.concat([damaged('group'), sound, damaged('id')]), pieceSize);
    expect(lines.map(({ error, group }) => error?.message ?? group)).toEqual([
      expect.stringContaining('group has bytes'),
      'modèle',
      expect.stringContaining('id has bytes'),
    ]);
  });
});

test.each(['NA', 'N/A', '#N/A', 'NaN', 'None', 'NULL', ' NA'])(
  'a cell of %j is empty, but for an id or a group',
  async (cell) => {
    const file = 'id,group,rule,s,digits,k,output,error\n?,?,?,ba,?,2,ab,?\nb,m,?,?,1,3,?,HTTP 503\n';
    expect((await evaluate(file.replaceAll('?', cell))).lines).toMatchObject([
      { id: cell.trim(), group: cell.trim(), verdict: 'accepted' },
      { rule: 'statement', requestFailed: true },
    ]);
  },
);

test.each(['na', 'nan', 'none', 'null'])('a cell of %j is a word', async (word) => {
  expect((await evaluate(`s,k,output\n${word},0,${word}\n`)).summary.score).toBe(1);
});

test('spaces may stand outside the quotes of a cell', async () => {
  const { lines } = await evaluate('digits, "k" ,output\n41,1,"71" \n "41" , "1",  "71"\n41,1,"71" ');
  expect(lines.map(({ verdict }) => verdict)).toEqual(['accepted', 'accepted', 'accepted']);
});

test('spaces may stand before a name of two lines in the header', async () => {
  const file = '"id", "two\nlines", "digits", "k", "output"\n"a", "", "41", "1", "71"\n"b", "", "41", "1", "41"\n';
  expect((await evaluate(file)).lines).toMatchObject([
    { id: 'a', line: 3, verdict: 'accepted' },
    { id: 'b', line: 4, verdict: 'not_optimal' },
  ]);
});

test.each([1, 7, 1000])(
  'in pieces of %i bytes, a long cell keeps its lines, and a stray quote its own',
  async (size) => {
    const start = `digits,k,output\n41,1,"${' \n'.repeat(33_000)}""71"" "  \n`;
    expect((await evaluate(`${start}41,1,71\n`, {}, size)).lines.map(({ line }) => line)).toEqual([2, 33_003]);
    await expect(evaluate(`${start}"4\n1",1, "a"b"c"\n`, {}, size)).rejects.toThrow('line 33004 opens a quote');
  },
);

test('the same replies give the same results as CSV and as JSON Lines', async () => {
  const unit = fc.constantFrom('71', '77', 'Final answer: ', '<answer>', 'It is ', ...'" ,;\t\n\r', '\r\n', ', "');
  const row = fc.record({
    output: fc.string({ unit, maxLength: 8 }),
    digits: fc.constant('41'),
    k: fc.constant('1'),
    finish_reason: fc.constantFrom('stop', 'length'),
  });
  const sheet = fc.record({
    rows: fc.array(row, { minLength: 1, maxLength: 4 }),
    columns: fc.shuffledSubarray(['output', 'digits', 'k', 'finish_reason'], { minLength: 4 }),
    delimiter: fc.constantFrom(...',;\t'),
    options: fc.constantFrom({}, { extract: true }, { marked: true }),
    before: fc.constantFrom('', ' ', '  '),
    after: fc.constantFrom('', ' '),
    quotesAll: fc.boolean(),
  });
  const results = async (file, options) => withoutLines(await evaluate(file, options)).lines;
  const property = fc.asyncProperty(sheet, async ({ rows, columns, delimiter, options, before, after, quotesAll }) => {
    const cell = (text) =>
      quotesAll || /["\n\r]/.test(text) || text.includes(delimiter)
        ? `${before}"${text.replaceAll('"', '""')}"${after}`
        : text;
    const records = [columns, ...rows.map((each) => columns.map((name) => cell(each[name])))];
    const file = records.map((cells) => `${cells.join(delimiter)}\r\n`).join('');
    expect(await results(file, options)).toEqual(await results(jsonLines(rows), options));
  });
  await fc.assert(property, { numRuns: 1500 });
});
