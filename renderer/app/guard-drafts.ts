/** A draft is kept nowhere but in its dialog, so the browser, or the desktop window, asks before it leaves one. */
export function guardDrafts(): void {
  const typedIn = new WeakSet<EventTarget>();
  addEventListener('input', ({ target }) => target && typedIn.add(target), true);
  addEventListener('beforeunload', (event) => {
    const fields = [...document.querySelectorAll<HTMLTextAreaElement>('[role=dialog] textarea')];
    if (fields.some((field) => typedIn.has(field) && field.value.trim())) event.preventDefault();
  });
}
