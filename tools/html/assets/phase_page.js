// The page of `verify --analyze --html`.
'use strict';

/**
 * @typedef {PhasedSolve & {id: string, status: string, message: string, length: number,
 *     meaning: string, goal: string, lock?: number[], move_analysis: string}} SolveEntry
 */
/** @typedef {{id: string, status: string, reason: string}} RefusedSolve */
/**
 * @typedef {{size: string, name: string, metric: string, solves: number, unproved: number,
 *     mean_length: number, mean_best_length: number, mean_loss: number}} PhaseMean
 */

{
  const data = /** @type {Batch<SolveEntry | RefusedSolve> & {means: PhaseMean[]}} */ (DATA);
  // The message of a solve says whether a shorter solution is known, or only not ruled out.
  for (const entry of data.entries) if (entry.status === 'feasible') entry.status = 'solved';
  const phaseView = new PhaseView();
  phaseView.transport.assignIds();
  phaseView.table.id = 'phases';
  const about = el('section', { class: 'card' });

  function meansCard() {
    if (data.entries.length < 2 || data.means.length === 0) return null;
    const rows = data.means.map((mean) => [
      `${mean.size}, ${mean.name}${mean.metric === 'mtm' ? ', multi-tile' : ''}`,
      grouped(mean.solves) + (mean.unproved > 0 ? ` (${grouped(mean.unproved)} not proved)` : ''),
      mean.mean_length.toFixed(1),
      ...[mean.mean_best_length, mean.mean_loss].map(
        (value) => value.toFixed(1) + (mean.unproved > 0 ? '?' : ''),
      ),
    ]);
    return el(
      'section',
      { class: 'card', id: 'means' },
      el('h2', {}, 'Means of all the solves'),
      numberTable(['Phase', 'Solves', 'Yours', 'Best', 'Loss'], rows),
    );
  }

  /** @param {string} line A line of the terminal's text. */
  const sentence = (line) => el('p', {}, `${line[0].toUpperCase()}${line.slice(1)}.`);

  /** @param {SolveEntry | RefusedSolve} solve */
  function openSolve(solve) {
    const heading = el('h2', {}, `Solve ${solve.id}`);
    if ('reason' in solve) {
      phaseView.open({ ...phaseView.solve, phases: [] });
      fill(
        about,
        el('div', { class: 'row' }, heading, badge(solve.status)),
        el('p', { class: 'notice' }, solve.reason),
      );
      return;
    }
    phaseView.open(solve);
    fill(
      about,
      heading,
      sentence(solve.message),
      phaseView.table,
      el('div', {}, solve.move_analysis.split('\n').filter(Boolean).map(sentence)),
      facts([
        ['Goal', solve.goal],
        ['Locked', solve.lock?.join(' ')],
      ]),
      el(
        'p',
        { class: 'muted' },
        solve.phases.length === 0
          ? 'This solve has no phases to compare.'
          : 'The best is the fewest moves that finish a phase from where you began it, without ' +
              'moving the earlier phases. A ? marks a figure that is not proved.',
        ` Here ${solve.meaning}.`,
      ),
    );
  }

  fill(
    MAIN,
    el('div', { class: 'player' }, phaseView.element, about),
    meansCard(),
    keyHelp(data, 'solve'),
  );
  addPicker(
    data,
    'solve',
    (solve) => ('length' in solve ? [solve.id, moveCount(solve.length)] : [solve.id]),
    openSolve,
  );
}
