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
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function numberTable(headings, rows) {
  return fittedTable(
    headings,
    rows,
    headings.map((_, column) => column > 0),
  );
}

/**
 * A row for each phase, and a last row of totals if every loss is known.
 * @param {Phase[]} phases
 * @param {Child[]} names
 */
function phaseTable(phases, names) {
  /** @type {(value: number | undefined, proved: boolean) => string} */
  const figure = (value, proved) =>
    value === undefined ? '–' : `${grouped(value)}${proved ? '' : '?'}`;
  const isProved = (/** @type {Phase} */ phase) => phase.status === 'optimal';
  const rows = phases.map((phase, index) => [
    names[index],
    grouped(phase.length),
    figure(phase.best_length, isProved(phase)),
    figure(phase.loss, isProved(phase)),
  ]);
  if (phases.length > 1 && phases.every(({ loss }) => loss !== undefined)) {
    const sum = (/** @type {'length' | 'loss'} */ field) =>
      phases.reduce((total, phase) => total + (phase[field] ?? 0), 0);
    rows.push(['all', grouped(sum('length')), '', figure(sum('loss'), phases.every(isProved))]);
  }
  return numberTable(['Phase', 'Yours', 'Best', 'Loss'], rows);
}

/** @param {Phase} phase */
function phaseRemarks(phase) {
  return [
    !phase.finished && 'The moves end before this phase does.',
    phase.moved_locked && 'You moved tiles of an earlier phase, which the best solution may not.',
    phase.status === 'unsolvable' && 'It cannot be solved with the earlier phases locked.',
    ['feasible', 'limit'].includes(phase.status) &&
      'The best is not proved shortest. ' +
        `Every solution has at least ${moveCount(phase.lower_bound ?? 0)}.`,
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
    this.legend = el('div');
    this.element = el(
      'section',
      { class: 'card theatre' },
      this.heading,
      this.remarks,
      this.boards,
      this.transport.element,
      this.legend,
      this.lists,
    );
  }

  /** @param {PhasedSolve} solve */
  open(solve) {
    this.solve = solve;
    this.transport.setPlaying(false);
    this.element.hidden = this.table.hidden = solve.phases.length === 0;
    this.buttons = solve.phases.map((phase, index) => {
      const onclick = () => {
        this.play(index);
        this.heading.scrollIntoView({ block: 'nearest' });
      };
      return el('button', { type: 'button', onclick }, phase.name);
    });
    fill(this.table, phaseTable(solve.phases, this.buttons));
    // The first phase in which any move was made is the first that is worth watching.
    const firstMoved = solve.phases.findIndex((phase) => phase.length > 0);
    if (solve.phases.length > 0) this.play(Math.max(0, firstMoved));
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
    fill(this.legend, tileLegend(this.sides[0].board));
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
