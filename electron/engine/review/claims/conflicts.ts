import type { ConflictReason } from '../../../../shared/review.ts';
import { isListed, isVerb, type Term } from './claims.ts';
import { counterpart, flipped, inSubject, main, previous, type Side, says } from './overlap.ts';
import { differingQuantity } from './quantity-conflicts.ts';
import { type Rivalry, valuesDiffer } from './value-conflicts.ts';

export interface Conflict {
  reason: ConflictReason;
  rivalry: Rivalry;
}

const MOST_DETAIL = 3;

const hasOwnSubject = ({ claim, own }: Side): boolean => own.some((term) => inSubject(claim, term));

/** It has no verb of its own, and does not just use a shared word to describe something else: "a gluten-free tart". */
function onlyAddsDetail({ claim, own }: Side): boolean {
  const added = main(own);
  const describes = (term: Term): boolean => {
    const before = previous(claim, term);
    return (
      term.link === '' &&
      !term.sense &&
      before !== undefined &&
      !own.includes(before) &&
      !before.sense &&
      !inSubject(claim, before)
    );
  };
  const isPredicate = (term: Term): boolean =>
    term === claim.terms[claim.subject] && (claim.event || added.length > 1);
  return (
    added.length <= MOST_DETAIL &&
    !added.some((term) => isPredicate(term) || (added.length > 1 && describes(term)))
  );
}

/** All that `denier` denies, `other` affirms. A denial with a condition of its own leaves room for both. */
function denies(denier: Side, other: Side): boolean {
  const first = flipped(denier, other).find(({ negated }) => negated);
  if (!first) return false;
  const denied = denier.claim.terms.filter(({ clause }) => clause === first.clause);
  // "Do not use tabs" denies "indent with tabs".
  const isLoose = ({ id }: Term): boolean =>
    id === '=use' || id === 'need' || (id === 'have' && other.claim.copula);
  if (!denied.every((term) => counterpart(term, other.claim)?.negated === false || isLoose(term)))
    return false;
  if (first.clause === 0)
    return (
      other.own.length === 0 ||
      (denied.length > 1 && denied.length > denier.claim.subject && onlyAddsDetail(other))
    );
  // Preferring tea over coffee is not disliking coffee.
  const verb = denier.claim.terms.find(isVerb);
  if (verb?.sense === 'prefer' && counterpart(verb, other.claim)?.sense !== 'prefer') return false;
  if (says(denier, 'became')) return other.own.every(isVerb);
  // "Without sugar" denies "with milk and sugar".
  const affirmed = counterpart(first, other.claim);
  const listedWith =
    affirmed && isListed(other.claim, affirmed) ? previous(other.claim, affirmed) : undefined;
  return main(other.own).every((term) => term === listedWith);
}

/** Whether two claims cannot both be true at once, and why. */
export function findConflict(a: Side, b: Side): Conflict | undefined {
  if (says(a, 'past') || says(b, 'past') || hasOwnSubject(a) || hasOwnSubject(b)) return undefined;
  if (a.claim.was !== b.claim.was) return undefined;
  if (flipped(a, b).length > 0)
    return denies(a, b) || denies(b, a) ? { reason: 'negation', rivalry: 'certain' } : undefined;
  if (says(a, 'also') || says(b, 'also') || a.claim.event || b.claim.event) return undefined;
  const quantity = differingQuantity(a, b);
  if (quantity)
    return {
      reason: quantity.kind === 'weekday' || quantity.kind === 'month' ? 'day' : 'number',
      rivalry: 'likely',
    };
  // A claim that says "moved to" has no verb of its own, so the other's is the one to go by.
  const rivalry = says(a, 'became') ? valuesDiffer(b, a) : valuesDiffer(a, b);
  return rivalry ? { reason: 'value', rivalry } : undefined;
}
