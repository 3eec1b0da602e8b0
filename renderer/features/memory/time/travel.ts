import type { Day } from '../../../../shared/days.ts';
import type { Clock } from '../../../../shared/facts.ts';
import { useSession } from '../../../app/index.ts';
import { useList } from '../list-state.ts';

export const backToToday = (): void => useSession.setState({ asOf: null });

export function travelTo(day: Day, today: Day): void {
  useSession.setState({ asOf: day < today ? { day, clock: useList.getState().clock } : null });
}

export function setClock(clock: Clock): void {
  useList.setState({ clock });
  useSession.setState(({ asOf }) => ({ asOf: asOf && { ...asOf, clock } }));
}
