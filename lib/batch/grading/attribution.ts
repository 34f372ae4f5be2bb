import type { Subtotal } from './tally.js';

// Whose is an error that names no model? Its case's group's, if that group stands for a model. Otherwise it is the
// only model's. But where the lines are mixed, of several models or from several providers, it is nobody's.

export interface Attributed extends Subtotal {
  /** The model or the case's group whose tasks these are, and whose replies mend their failed requests. */
  readonly owner?: string;
  /** The group in its result lines, or '' for none, if it now counts under the only model. */
  readonly formerGroup?: string;
  readonly isNobodys?: boolean;
}

export function attribute(subtotals: readonly Subtotal[]): Attributed[] {
  const all = subtotals.map((each) => ({ ...each, owner: each.model ?? each.caseGroup }));
  const isFileMixed = isMixed(all);
  // If no line names more than its case's group, the cases' groups stand for the models.
  const namingMore = all.filter(({ model, caseGroup }) => model !== caseGroup);
  const [onlyModel, ...otherModels] = distinct(namingMore, 'model');

  return all.map((each) => {
    if (isPlaced(each)) return each;
    const { kind, caseGroup, group = '' } = each;
    const peers = caseGroup === undefined ? [] : all.filter(({ owner }) => owner === caseGroup);
    const staysWithCase = onlyModel === undefined ? peers.length > 0 : peers.some(isPlaced);
    // Without their keys, failed requests are never mended, and each is a missing reply.
    if (kind === 'requestError' && (staysWithCase ? isMixed(peers) : isFileMixed))
      return { ...each, isNobodys: true, failures: [] };
    if (staysWithCase || onlyModel === undefined) return each;
    // A line that could not be graded may have lost the name of another model.
    if (kind === 'ungraded' || otherModels.length > 0) return { ...each, isStray: true };
    const partOfBy = group.slice(caseGroup?.length).trim();
    return { ...each, owner: onlyModel, group: partOfBy ? `${onlyModel} ${partOfBy}` : onlyModel, formerGroup: group };
  });
}

/** A reply counts where its result line says, and so does any line that names its model. */
const isPlaced = ({ kind, model }: Subtotal): boolean => kind === 'reply' || model !== undefined;
export const isMixed = (some: readonly Subtotal[]): boolean =>
  distinct(some, 'model').size > 1 || distinct(some, 'provider').size > 1;
const distinct = (some: readonly Subtotal[], key: 'model' | 'provider'): Set<string> =>
  new Set(some.flatMap((each) => each[key] ?? []));
