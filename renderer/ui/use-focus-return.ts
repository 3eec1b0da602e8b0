import { useEffect, useState } from 'react';

let opener: HTMLElement | null = null;

/** The table or list of the view in sight. */
export const focusViewList = (): void =>
  document.querySelector<HTMLElement>('main :is([role=grid], [role=listbox])')?.focus();

function rememberOpener(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches('main *, nav *')) opener = focused;
}

function returnLostFocus(): void {
  if (document.activeElement !== document.body || document.querySelector('[role=dialog]')) return;
  if (opener?.isConnected) opener.focus();
  else focusViewList();
  if (document.activeElement === document.body)
    document.querySelector<HTMLElement>('main [type=search]')?.focus();
  opener = null;
}

/** React Aria gives the focus back after one dialog, but loses it when one leads to another or its opener has gone. */
export function useFocusReturn(): void {
  useState(rememberOpener);
  useEffect(() => () => void requestAnimationFrame(() => setTimeout(returnLostFocus)), []);
}
