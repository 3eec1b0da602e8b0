import { useEffect } from 'react';
import { allCommands, runCommand } from '../commands.ts';
import { chordOf } from '../key-match.ts';

const TEXT_INPUT = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';
const TEXT_EDITING = new Set([
  'mod+a',
  'mod+z',
  'mod+shift+z',
  'mod+backspace',
  'mod+arrowleft',
  'mod+arrowright',
]);
const SEQUENCE_MS = 1500;

export const isOverlayOpen = (): boolean => document.querySelector('[role=dialog], [role=menu]') !== null;

function belongsToControl(chord: string, target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches(TEXT_INPUT)) {
    const emptySearch = target.matches('[type=search]:placeholder-shown');
    return !chord.startsWith('mod+') || (TEXT_EDITING.has(chord) && !(emptySearch && chord === 'mod+z'));
  }
  return (chord === 'enter' || chord === 'space') && target.matches('button, input, summary');
}

/** Escape empties a search box. In an empty one, or any other field, it gives the single keys back. */
function leaveField(target: EventTarget | null): void {
  if (!(target instanceof HTMLElement) || target.matches('[type=search]:not(:placeholder-shown)')) return;
  if (target.matches(TEXT_INPUT)) target.blur();
}

/** Runs commands from their keys. It listens first, so that a list's type-ahead cannot swallow a letter. */
export function useKeys(): void {
  useEffect(() => {
    let prefix = { chord: '', until: 0 };
    function onKeyDown(event: KeyboardEvent): void {
      if (!event.key || event.isComposing || isOverlayOpen()) return;
      const chord = chordOf(event);
      if (chord === 'escape') leaveField(event.target);
      if (belongsToControl(chord, event.target)) return;
      const typed = event.timeStamp < prefix.until ? `${prefix.chord} ${chord}` : chord;
      const commands = allCommands().filter((command) => !command.isDisabled);
      const command = commands.find(({ keys }) => keys === typed);
      const begins = commands.some(({ keys }) => keys?.startsWith(`${typed} `));
      prefix = { chord, until: begins ? event.timeStamp + SEQUENCE_MS : 0 };
      if (!command && !begins) return;
      event.preventDefault();
      event.stopPropagation();
      if (command && (!event.repeat || command.repeats)) void runCommand(command.id);
    }
    window.addEventListener('keydown', onKeyDown, true);
    return () => window.removeEventListener('keydown', onKeyDown, true);
  }, []);
}
