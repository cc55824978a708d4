// Keeps the game in the fragment of the page's address, which a browser sends to no server.
import type { DescribeOptions } from '../loyd/index.js';
import { byId, element } from './dom.js';
import type { Game } from './game.js';

/** Browsers refuse an address that changes too often, so changes are this far apart. */
const UPDATE_MILLISECONDS = 400;

let timer: number | undefined;
let pendingAddress: string | undefined;

/** Commas stand for spaces, so that the address needs no escapes. */
function addressOf({ puzzle, moves }: Game): string {
  const fields = {
    board: puzzle.board,
    goal: puzzle.goal === 'blank-last' ? '' : puzzle.goal,
    lock: puzzle.lock?.join(' '),
    metric: puzzle.metric === 'mtm' ? 'mtm' : '',
    moves,
  };
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}=${value.replaceAll(' ', ',')}` : [],
  );
  return new URL(`#${pairs.join('&')}`, location.href).href;
}

/** The game that an address holds, as arguments for `describe`. Any pending change is dropped. */
export function readLink(address: string): { board: string; options: DescribeOptions } | undefined {
  clearTimeout(timer);
  timer = pendingAddress = undefined;
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const field = (name: string): string | undefined =>
    fields.get(name)?.replaceAll(',', ' ') || undefined;
  const board = field('board');
  if (board === undefined) return undefined;
  const metric = field('metric') as DescribeOptions['metric'];
  return {
    board,
    options: { goal: field('goal'), lock: field('lock'), metric, apply: field('moves') },
  };
}

function writePending(): void {
  if (pendingAddress !== undefined) history.replaceState(null, '', pendingAddress);
  pendingAddress = undefined;
}

/** Writes the game into the address: at once, unless the last change was only a moment ago. */
export function updateLink(game: Game): void {
  element('link').hidden = true;
  pendingAddress = addressOf(game);
  const write = (): void => {
    timer = pendingAddress === undefined ? undefined : setTimeout(write, UPDATE_MILLISECONDS);
    writePending();
  };
  if (timer === undefined) write();
}

/** Gives a new game an entry of its own in the history, so that Back returns to the last game. */
export function pushLink(game: Game): void {
  writePending();
  history.pushState(null, '', addressOf(game));
}

/** Only a secure page may use the clipboard, so the link is shown too. */
export async function shareLink(game: Game): Promise<void> {
  const field = byId('link-text', HTMLInputElement);
  field.value = addressOf(game);
  element('link').hidden = false;
  try {
    await navigator.clipboard.writeText(field.value);
    element('link-note').textContent = 'The link is copied. It holds the board and your moves.';
  } catch {
    element('link-note').textContent = 'Copy this link. It holds the board and your moves.';
    field.select();
  }
}
