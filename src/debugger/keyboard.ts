import { type Action, ACTIONS } from './actions.ts';
import type { Store } from './store.ts';

/** Keys that move the focus to a field, by its id. */
export const FOCUS_KEYS = [
  { key: '/', id: 'search', label: 'Search the log' },
  { key: ':', id: 'command', label: 'Type a command' },
] as const;

/** Gives a key to the game or to an action, unless the focused control has a use for it. */
export function handleKey(store: Store, root: ParentNode, event: KeyboardEvent): void {
  if (!store.isOpen || event.defaultPrevented || event.altKey || store.view.dialog) return;
  const [target] = event.composedPath();
  if (target instanceof HTMLElement && keeps(target, event.key)) {
    if (event.key === 'Escape') target.blur();
    return;
  }
  const held = event.ctrlKey || event.metaKey;
  if (!held && store.view.mode === 'play' && store.controls.press(event)) return event.preventDefault();

  const key = held ? `Ctrl+${event.key}` : event.key;
  const field = FOCUS_KEYS.find((each) => each.key === key);
  const action = Object.values<Action>(ACTIONS).find(({ keys }) => keys?.includes(key));
  if (field) root.querySelector<HTMLElement>(`#${field.id}`)?.focus();
  else if (action && action.enabled?.(store) !== false) action.run(store);
  else return;
  event.preventDefault();
}

export function takesText(element: EventTarget | undefined): boolean {
  return element instanceof Element && element.matches('textarea, input[type=text], input[type=search]');
}

function keeps(control: HTMLElement, key: string): boolean {
  if (takesText(control)) return true;
  if (control.matches('select')) return key.length > 1 || key === ' ';
  if (control.matches('[type=radio]') && key.startsWith('Arrow')) return true;
  return key === ' ' && control.matches('button, summary, [type=checkbox], [type=radio], [type=file]');
}
