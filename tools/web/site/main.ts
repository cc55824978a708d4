// Starts the page, and connects its buttons and keys. The scripts of tools/html/assets define the
// globals that the site's modules use, such as `el`, `Playback` and `Transport`.
import { App } from './app.js';
import { button, element, runAction } from './dom.js';
import type { Direction } from './game.js';

const app = new App();

const clicks: Record<string, () => unknown> = {
  scramble: () => app.scramble(),
  undo: () => app.undo(),
  hint: () => app.hint(),
  solve: () => app.solve(),
  restart: () => app.restart(),
  analyse: () => app.analyse(true),
  arrange: () => app.arrange(),
  sort: () => app.sortArrangement(),
  'cancel-arranging': () => app.cancelArranging(),
  arranged: () => app.finishArranging(),
  share: () => app.share(),
};
for (const [id, action] of Object.entries(clicks)) button(id).onclick = () => runAction(action);

/** Elsewhere, the arrow keys belong to a player, or scroll the page. */
function arrowsSlideTiles(): boolean {
  const focused = document.activeElement;
  if (element('app').hidden || element('solution').contains(focused)) return false;
  return focused === document.body || element('app').contains(focused);
}

const arrow = (direction: Direction) => () => runAction(() => app.pressArrow(direction));
onKeys(
  { ArrowUp: arrow('U'), ArrowDown: arrow('D'), ArrowLeft: arrow('L'), ArrowRight: arrow('R') },
  document,
  arrowsSlideTiles,
);

onKeys({ Escape: () => app.cancelArranging() }, document, () => !element('arranging').hidden);

addEventListener('hashchange', ({ newURL }) => runAction(() => app.openLink(newURL)));
runAction(() => app.openLink(location.href).finally(() => (element('loading').hidden = true)));
