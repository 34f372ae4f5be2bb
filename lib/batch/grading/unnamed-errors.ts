import type { Subtotal } from './tally.js';

// A provider's error names no model, so the file's other lines must tell whose request it was.

export interface Attributed extends Subtotal {
  /** The group in its result lines, or '' for none, if it now counts under the only model. */
  readonly formerGroup?: string;
}

/** Puts the errors that name no model under the only model that other lines name. Among several, they are stray. */
export function attributeErrors(subtotals: readonly Subtotal[]): readonly Attributed[] {
  const [onlyModel, ...others] = modelsOf(subtotals.filter(({ unnamed }) => !unnamed));
  if (onlyModel === undefined) return subtotals;

  const withReplies = modelsOf(subtotals.filter((each) => !isUnnamedError(each)));
  return subtotals.map((each) => {
    const { group = '', model, unnamed } = each;
    // A case's group that replies count under is a model, rather than a label such as "hard".
    if (!isUnnamedError(each) || (model !== undefined && withReplies.has(model))) return each;
    // A line that could not be graded may have lost the name of another model.
    if (others.length > 0 || unnamed === 'errorLines') return { ...each, isStray: true };
    const partOfBy = group.slice(model?.length).trim();
    return { ...each, model: onlyModel, group: partOfBy ? `${onlyModel} ${partOfBy}` : onlyModel, formerGroup: group };
  });
}

const modelsOf = (subtotals: readonly Subtotal[]): Set<string> =>
  new Set(subtotals.flatMap(({ model }) => model ?? []));
const isUnnamedError = ({ unnamed }: Subtotal): boolean => unnamed === 'requestErrors' || unnamed === 'errorLines';
