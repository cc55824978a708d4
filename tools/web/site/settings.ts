// The controls that choose the puzzle: its size, goal and metric, and the dialog for typing it.
import type { BoardOptions, DescribeOptions } from '../loyd/index.js';
import { MAX_SIDE } from './board_view.js';
import { button, byId, element, errorText } from './dom.js';
import type { Game } from './game.js';

export interface SettingsListeners {
  onChange(): void;
  /** It rejects if the text is no puzzle. */
  onPaste(board: string, options: DescribeOptions): Promise<void>;
}

/** The value of the goal's select for a goal that it does not list. */
const OWN_GOAL = 'own';

export class Settings {
  readonly #width = byId('width', HTMLSelectElement);
  readonly #height = byId('height', HTMLSelectElement);
  readonly #goal = byId('goal', HTMLSelectElement);
  readonly #metric = byId('metric', HTMLSelectElement);
  readonly #dialog = byId('paste-dialog', HTMLDialogElement);
  #game?: Game;

  constructor(listeners: SettingsListeners) {
    for (const side of [this.#width, this.#height]) {
      fill(
        side,
        Array.from({ length: MAX_SIDE - 1 }, (_, index) => el('option', {}, String(index + 2))),
      );
      side.value = '4';
      side.onchange = () => {
        if (this.#goal.value === OWN_GOAL) this.#goal.selectedIndex = 0;
        listeners.onChange();
      };
    }
    this.#goal.onchange = this.#metric.onchange = () => listeners.onChange();
    button('paste').onclick = () => this.#openDialog();
    button('paste-cancel').onclick = () => this.#dialog.close();
    element('paste-form').onsubmit = (event) => {
      event.preventDefault();
      void this.#submit(listeners);
    };
  }

  get size(): string {
    return `${this.#width.value}x${this.#height.value}`;
  }

  /** The chosen goal and metric. Locked tiles stay locked until the goal or the size changes. */
  get options(): BoardOptions {
    const puzzle = this.#game?.puzzle;
    const goal = this.#goal.value === OWN_GOAL ? puzzle?.goal : this.#goal.value;
    const lock = goal === puzzle?.goal && this.size === puzzle?.size ? puzzle.lock : undefined;
    return { goal, lock, metric: this.#metric.value === 'mtm' ? 'mtm' : 'stm' };
  }

  /** Makes the controls describe this game. */
  show(game: Game): void {
    this.#game = game;
    const { puzzle, board } = game;
    this.#width.value = String(board.width);
    this.#height.value = String(board.height);
    this.#metric.value = puzzle.metric ?? 'stm';
    this.#goal.value = puzzle.goal;
    if (this.#goal.selectedIndex < 0) this.#goal.value = OWN_GOAL;
    const goal = new TileView(
      new Playback({ board: puzzle.goal_board, goal_board: puzzle.goal_board }, ''),
      MAX_SIDE,
    );
    goal.draw(0);
    const rows = puzzle.goal_board.replaceAll('*', 'any').replaceAll(/\b0\b/g, 'blank').split('/');
    goal.element.setAttribute('aria-label', `The goal, row by row: ${rows.join('; ')}`);
    fill(element('goal-picture'), goal.element);
    fill(element('legend'), tileLegend(board));
  }

  #field(name: string): HTMLInputElement | HTMLTextAreaElement {
    return element(`paste-${name}`) as HTMLInputElement | HTMLTextAreaElement;
  }

  #openDialog(): void {
    const { puzzle, text } = present(this.#game);
    this.#field('board').value = text.replaceAll('/', '\n');
    this.#field('goal').value = puzzle.goal === 'blank-last' ? '' : puzzle.goal;
    this.#field('lock').value = puzzle.lock?.join(' ') ?? '';
    this.#field('moves').value = element('paste-error').textContent = '';
    this.#dialog.showModal();
    this.#field('board').select();
  }

  async #submit(listeners: SettingsListeners): Promise<void> {
    const [goal, lock, apply] = ['goal', 'lock', 'moves'].map(
      (name) => this.#field(name).value.trim() || undefined,
    );
    // A default is not passed, so that the text may state its own goal and metric.
    const metric = this.#metric.value === 'mtm' ? 'mtm' : undefined;
    try {
      await listeners.onPaste(this.#field('board').value, { goal, lock, apply, metric });
      this.#dialog.close();
      element('board').focus();
    } catch (error) {
      element('paste-error').textContent = errorText(error);
    }
  }
}
