// Plays one phase of a solve beside the best way to play it.
'use strict';

/**
 * @typedef {object} Phase
 * @property {string} name
 * @property {string} board
 * @property {string} goal
 * @property {boolean[]} [locked]
 * @property {string} status The status of the search for the best moves.
 * @property {boolean} finished
 * @property {boolean} [moved_locked]
 * @property {number} length
 * @property {string} moves The direction of the tile at each step, like `best_moves`.
 * @property {string} [best_moves]
 * @property {number} [best_length]
 * @property {number} [loss]
 * @property {number} [lower_bound]
 */
/** @typedef {{metric: string, notation: string, phases: Phase[]}} PhasedSolve */

/**
 * A table whose first column has names, and whose other columns have numbers.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
function numberTable(headings, rows) {
  /** @type {(tag: 'th' | 'td', row: Child[]) => HTMLElement[]} */
  const cells = (tag, row) =>
    row.map((cell, column) => el(tag, column > 0 ? { class: 'number' } : {}, cell));
  return el(
    'div',
    { class: 'scroll' },
    el(
      'table',
      {},
      el('thead', {}, el('tr', {}, cells('th', headings))),
      el(
        'tbody',
        {},
        rows.map((row) => el('tr', {}, cells('td', row))),
      ),
    ),
  );
}

/** @param {Phase} phase */
function phaseRemarks(phase) {
  return [
    !phase.finished && 'The moves end before this phase does.',
    phase.moved_locked && 'You moved tiles of an earlier phase, which the best solution may not.',
    phase.status === 'unsolvable' && 'It cannot be solved with the earlier phases locked.',
    ['feasible', 'limit'].includes(phase.status) &&
      `The best is not proved shortest. No solution has fewer than ${phase.lower_bound} moves.`,
  ].map((remark) => remark && el('p', { class: 'notice' }, remark));
}

/** One Transport drives both boards. The board whose moves are fewer waits at its end. */
class PhaseView {
  /** @param {KeyTarget} keyTarget */
  constructor(keyTarget = document) {
    /** @type {PhasedSolve} */
    this.solve = { metric: 'stm', notation: 'tile', phases: [] };
    /** @type {{name: string, board: Playback, view: TileView, list: HTMLElement}[]} */
    this.sides = [];
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    this.transport = new Transport(
      'Move',
      (position, seconds) => this.draw(position, seconds),
      keyTarget,
    );
    this.table = el('div', { class: 'phase-table' });
    this.heading = el('h2');
    this.remarks = el('div', { class: 'remarks' });
    this.boards = el('div', { class: 'sides' });
    this.lists = el('div', { class: 'sides' });
    this.element = el(
      'section',
      { class: 'card theatre' },
      this.heading,
      this.remarks,
      this.boards,
      this.transport.element,
      this.lists,
    );
  }

  /** @param {PhasedSolve} solve */
  open(solve) {
    this.solve = solve;
    this.transport.setPlaying(false);
    this.element.hidden = this.table.hidden = solve.phases.length === 0;
    /** @type {(phase: Phase, value: number | undefined) => string} */
    const figure = (phase, value) =>
      value === undefined ? '–' : `${grouped(value)}${phase.status === 'optimal' ? '' : '?'}`;
    this.buttons = solve.phases.map((phase, index) =>
      el('button', { type: 'button', onclick: () => this.play(index) }, phase.name),
    );
    fill(
      this.table,
      numberTable(
        ['Phase', 'Yours', 'Best', 'Loss'],
        solve.phases.map((phase, index) => [
          this.buttons[index],
          grouped(phase.length),
          figure(phase, phase.best_length),
          figure(phase, phase.loss),
        ]),
      ),
    );
    // The first phase in which any move was made is the first that is worth watching.
    if (solve.phases.length > 0)
      this.play(
        Math.max(
          0,
          solve.phases.findIndex((it) => it.length),
        ),
      );
  }

  /** @param {number} index */
  play(index) {
    const phase = this.solve.phases[index];
    this.buttons.forEach((button, other) =>
      button.setAttribute('aria-pressed', String(other === index)),
    );
    const entry = { ...phase, goal_board: phase.goal, metric: this.solve.metric };
    this.sides = Object.entries({ Yours: phase.moves, Best: phase.best_moves }).flatMap(
      ([name, letters]) => {
        if (letters === undefined) return [];
        const board = new Playback(entry, letters);
        return { name, board, view: new TileView(board, 16), list: el('div', { class: 'moves' }) };
      },
    );
    fill(this.heading, phase.name[0].toUpperCase() + phase.name.slice(1));
    fill(this.remarks, phaseRemarks(phase));
    fill(
      this.boards,
      this.sides.map(({ name, board, view }) =>
        el('div', {}, el('h3', {}, `${name}: ${moveCount(board.length)}`), view.element),
      ),
    );
    fill(
      this.lists,
      this.sides.map(({ list }) => list),
    );
    this.transport.reset(Math.max(...this.sides.map(({ board }) => board.length)), 20);
  }

  /**
   * @param {number} position
   * @param {number} seconds
   */
  draw(position, seconds) {
    for (const { board, view, list } of this.sides) {
      const own = Math.min(position, board.length);
      board.seek(own);
      view.draw(seconds);
      listMoves(list, board, own, this.solve.notation, (move) => this.transport.pauseAt(move));
    }
  }
}
