import { invalid, type KmovesError } from '../../support/errors.js';
import { quote } from '../../support/wording.js';
import { type Fields, LABEL_FIELDS, TEXT_FIELDS } from '../fields.js';

const EXACT_FIELDS = [...TEXT_FIELDS, 'n', 'k', 'output'];

/** How R, pandas and spreadsheets write a missing value. In small letters, most of these could be answers. */
const MISSING = /^\s*(NA|#?N\/A|NaN|None|NULL)\s*$/;
/** An error or a finish reason is no answer, so it may say that there is none in more ways. */
const NO_VALUE = /^(na|#?n\/a|nan|none|null|false|0)$/i;

/** The fields that a spreadsheet's row means. An empty cell is null, as a sheet has no other way to write that. */
export function fieldsOfCells(cells: Readonly<Record<string, string>>): Record<string, unknown> {
  // Copying first makes each name an own property, so that assigning to `__proto__` cannot change the prototype.
  const fields: Record<string, unknown> = { ...cells };
  for (const name in cells) {
    // Where a reply was cut off, its last line end tells that its answer is whole.
    const text = unprotected(name === 'output' ? cells[name] : cells[name].trim());
    const isEmpty = text === '' || (MISSING.test(text) && !LABEL_FIELDS.includes(name));
    fields[name] = isEmpty ? null : valueOfCell(name, text);
  }
  return fields;
}

/** ="007" is how exporters keep a spreadsheet from dropping the zeros. */
function unprotected(text: string): string {
  return text.endsWith('"') ? text.replace(/^ *="([^"]*)"$/, '$1') : text;
}

function valueOfCell(name: string, text: string): string | boolean | null {
  if ((name === 'error' || name === 'finish_reason') && NO_VALUE.test(text)) return null;
  // An ending that is an object reaches a cell as JSON, or in Python's own notation.
  if (name === 'finish_reason') return /^\{.*?["']type["']: ?["'](\w+)/.exec(text)?.[1] ?? text;
  if (name === 'problem' || name === 'rule') return text.toLowerCase();
  if (name === 'strict') return /^(true|false|1|0)$/i.test(text) ? /^[t1]/i.test(text) : text;
  if ((name !== 'k' && name !== 'n') || /^\d+$/.test(text)) return text;
  // R writes 1e+05 only where that is exact. A spreadsheet writes 1E+05, and rounds.
  if (/^\d(\.\d+)?e\+0\d$/.test(text)) return String(Number(text));
  // A column of counts with gaps is often written as floats.
  return text.replace(/^(\d+)[.,]0{1,2}$/, '$1');
}

/** The error for the first cell that a spreadsheet has rounded, if there is one. */
export function roundedCell(fields: Fields): KmovesError | undefined {
  for (const name in fields) {
    const text = fields[name];
    if (typeof text !== 'string' || !text.includes('+') || !EXACT_FIELDS.includes(name)) continue;
    if (!/^\d([.,]\d+)?E\+\d+$/i.test(text.trim())) continue;
    return invalid(
      `${name} is ${quote(text)}: a spreadsheet has rounded the number, and its digits are lost; format the column as text`,
    );
  }
  return undefined;
}
