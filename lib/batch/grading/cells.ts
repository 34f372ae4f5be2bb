import { invalid } from '../../support/errors.js';
import { quote } from '../../support/wording.js';
import { CASE_FIELDS, ROW_FIELDS } from '../read/raw-row.js';

const EXACT_FIELDS = [...CASE_FIELDS, 'n', 'k', 'output'];

/** The fields that a spreadsheet's row means. An empty cell is no field, but an empty output is an output. */
export function fieldsOfCells(cells: Readonly<Record<string, string>>): Record<string, unknown> {
  const fields: Record<string, unknown> = Object.create(null);
  for (const [name, cell] of Object.entries(cells)) {
    // ="007" is how exporters keep a spreadsheet from dropping the zeros.
    const text = cell.trim().replace(/^="([^"]*)"$/, '$1');
    if (text === '' && name !== 'output' && ROW_FIELDS.has(name)) continue;
    if (name === 'strict' && /^(true|false|1|0)$/i.test(text)) fields[name] = /^[t1]/i.test(text);
    else if (name === 'problem' || name === 'rule') fields[name] = text.toLowerCase();
    // A column of counts with gaps is often written as floats.
    else fields[name] = name === 'k' || name === 'n' ? text.replace(/^(\d+)[.,]0{1,2}$/, '$1') : text;
  }
  return fields;
}

export function refuseRounded(fields: Readonly<Record<string, unknown>>): void {
  for (const name of EXACT_FIELDS) {
    const text = fields[name];
    if (typeof text !== 'string' || !/^\d([.,]\d+)?E\+\d+$/i.test(text)) continue;
    throw invalid(
      `${name} is ${quote(text)}: a spreadsheet has rounded the number, and its digits are lost; format the column as text`,
    );
  }
}
