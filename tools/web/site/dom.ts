// Finds and updates the elements of index.html that the whole page shares.

/** Throws unless the page has an element of that type with that id. */
export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`The page lacks the element ${id}.`);
}

export function button(id: string): HTMLButtonElement {
  return byId(id, HTMLButtonElement);
}

export function element(id: string): HTMLElement {
  return byId(id, HTMLElement);
}

/** Says something to a screen reader alone. */
export function announce(text: string): void {
  element('announcer').textContent = text;
}

/** Makes a sentence of one of the engine's messages. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (message.endsWith('.') ? '' : '.');
}

/** The words for an error, without the name that the engine gives to a pasted text. */
export function errorText(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return sentence(message.replace(/^(board|apply)(, line 1:|,|:) /, ''));
}

/** Runs an action of the user, and shows its error if it has one. */
export function runAction(action: () => unknown): void {
  element('error').textContent = '';
  (async () => action())().catch((error: unknown) => {
    element('error').textContent = errorText(error);
    element('error').scrollIntoView({ block: 'nearest' });
  });
}

/** A button that has the focus when it is disabled passes the focus to the board. */
export function setEnabled(ids: string[], enabled: boolean): void {
  for (const control of ids.map(button)) {
    if (!enabled && control === document.activeElement)
      element('board').focus({ preventScroll: true });
    control.disabled = !enabled;
  }
}
