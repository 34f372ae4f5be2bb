import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, decodeStream } from '../lib/support/decode.js';
import { inPieces } from './support/rows.js';

const latin1 = (bytes) => Buffer.from(bytes, 'latin1');

async function streamed(bytes, pieceSize) {
  let text = '';
  for await (const piece of decodeStream(inPieces(bytes, pieceSize))) text += piece;
  return text;
}

test.each([
  ['UTF-8 without a mark', Buffer.from('modèle')],
  ['UTF-8', Buffer.from('\ufeffmodèle')],
  ['UTF-16LE', Buffer.from('\ufeffmodèle', 'utf16le')],
  ['UTF-16BE', Buffer.from('\ufeffmodèle', 'utf16le').swap16()],
])('%s is read whole or byte by byte, and no mark is left', async (_, bytes) => {
  expect([decode(bytes), await streamed(bytes, 1)]).toEqual(['modèle', 'modèle']);
});

test('a byte that is not UTF-8 is marked, and spoils nothing else', () => {
  expect(decode(Buffer.concat([latin1('mod\xe8le '), Buffer.from('modèle')]))).toBe('mod\ufffdle modèle');
});

test('a stream gives the text of the whole, however it is cut', async () => {
  const part = fc.constantFrom(
    'a',
    '\xef\xbb\xbf',
    '\xff\xfe',
    '\xc3\xa8',
    '\xe2\x80\x9c',
    '\xf0\x9f\x99\x82',
    '\x93',
    '\xe2\x80',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(part, { maxLength: 30, size: 'max' }),
      fc.integer({ min: 1, max: 9 }),
      async (parts, size) => {
        const bytes = latin1(parts.join(''));
        expect(await streamed(bytes, size)).toBe(decode(bytes));
      },
    ),
  );
});
