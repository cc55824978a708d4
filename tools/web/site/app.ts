// Carries out what the user asks of the page. Whatever changes the board first stops the engine.
// The player only previews a solution: the game stays where it was, until the user slides a tile.
import { type DescribeOptions, Solver } from '../loyd/index.js';
import { Analysis } from './analysis.js';
import { Arranger } from './arranger.js';
import { BoardView } from './board_view.js';
import { announce, button, element, errorText, runAction, setEnabled } from './dom.js';
import {
  canSlide,
  cellOfSlide,
  type Direction,
  type Game,
  slideOfCell,
  slideWords,
} from './game.js';
import { pushLink, readLink, shareLink, updateLink } from './link.js';
import { randomGame, readGame } from './puzzle_source.js';
import { type Effort, search } from './search.js';
import { Settings } from './settings.js';
import { SolutionPlayer } from './solution_player.js';
import { hintText, playText, showStatus, solutionText, type StatusAction } from './status.js';
import { TaskRunner } from './task_runner.js';
import { repairsFor, unsolvableText } from './unsolvable.js';

const SLIDE_SECONDS = 0.1;
/** Shorter solutions arrive in bursts, and drawing each of them would slow the search. */
const REDRAW_MILLISECONDS = 100;
const ANALYSIS_SECONDS = 5;

export class App {
  readonly #solver = new Solver();
  readonly #tasks = new TaskRunner();
  readonly #analysis = new Analysis();
  readonly #view = new BoardView(element('board'), {
    onCell: (cell) => this.#chooseCell(cell),
    onSwipe: (direction) => this.#arranger ?? this.pressArrow(direction),
  });
  readonly #player = new SolutionPlayer(this.#view, () => this.#tasks.stop());
  readonly #settings = new Settings({
    onChange: () => runAction(() => this.#applySettings()),
    onPaste: (board, options) => this.#load(board, options),
  });
  #game?: Game;
  #arranger?: Arranger;
  /** The latest request for a new game. The results of earlier ones are dropped. */
  #nextGame?: Promise<Game>;
  /** Whether the page chose the board, and so may replace it with one that reaches a new goal. */
  #isScrambled = false;

  get game(): Game {
    return present(this.#game);
  }

  /** Opens the board of a link. A page that has no board then gets a random one. */
  async openLink(address: string): Promise<void> {
    const link = readLink(address);
    try {
      if (link)
        await this.#open(readGame(this.#solver, link.board, link.options), { isInHistory: true });
    } catch (error) {
      throw new Error(`the link cannot be opened. ${errorText(error)}`, { cause: error });
    } finally {
      if (!this.#game) await this.scramble();
    }
  }

  async scramble(): Promise<void> {
    const { size, options } = this.#settings;
    await this.#open(randomGame(this.#solver, size, options), { isScrambled: true });
    announce(`New board of size ${size}.`);
  }

  pressArrow(direction: Direction): void {
    if (this.#arranger) this.#arranger.moveFocus(direction);
    else if (canSlide(this.#view.board, direction)) this.#slide(direction);
    else announce('No tile can slide that way.');
  }

  undo(): void {
    this.#returnToPlay().undo();
    this.#show(SLIDE_SECONDS);
    announce('The last move is taken back.');
  }

  restart(): void {
    this.#returnToPlay().restart();
    this.#show();
  }

  hint(): Promise<void> {
    const game = this.#returnToPlay();
    const show = (): void => {
      if (game.solution === undefined) return showStatus(solutionText(game, false));
      const move = game.playback(game.solution).moveTo(1);
      showStatus(hintText(game, move));
      this.#view.mark(cellOfSlide(game.board, move));
    };
    return this.#tasks.run(
      'Looking for a good move',
      (options) => search(this.#solver, game, 'hint', options),
      show,
    );
  }

  solve(effort: Effort = 'usual'): Promise<void> {
    const game = this.#returnToPlay();
    let shown: string | undefined;
    let timer: number | undefined;
    const showSolution = (): void => {
      clearTimeout(timer);
      timer = undefined;
      if (game.solution !== shown)
        this.#player.open(game.playback((shown = present(game.solution))));
    };
    const showInterim = (): void => {
      showSolution();
      showStatus(solutionText(game, true));
    };
    const showOutcome = (isFinished: boolean): void => {
      // A solution that has only just arrived must not replace the one that the user is playing.
      if (this.#player.hasStarted) game.solution = shown;
      showSolution();
      const text = solutionText(game, false);
      if (game.isProved) showStatus(text);
      else if (isFinished && effort === 'longest') showStatus([text, ' A proof is out of reach.']);
      else showStatus(text, ['Search longer', () => runAction(() => this.solve('longest'))]);
      if (document.activeElement === button('solve')) this.#player.focus();
    };
    const showSoon = (): void => void (timer ??= setTimeout(showInterim, REDRAW_MILLISECONDS));
    showInterim();
    return this.#tasks.run(
      'Searching',
      (options) => search(this.#solver, game, effort, options, showSoon),
      showOutcome,
    );
  }

  /** With `reveal`, the page scrolls to the analysis when it is ready. */
  analyse(reveal: boolean): Promise<void> {
    const game = this.#returnToPlay();
    return this.#tasks.run('Comparing your moves with the best', async (options) => {
      const settings = { ...game.options, ...options, analyze: true, time_limit: ANALYSIS_SECONDS };
      const record = await this.#solver.verify(game.puzzle.board, game.moves, settings);
      this.#analysis.open(record, game);
      const best = record.optimal_length;
      const remark = best !== undefined && ` The shortest solution has ${moveCount(best)}.`;
      showStatus([playText(game), remark], ['See your phases', () => this.#analysis.reveal()]);
      if (reveal) this.#analysis.reveal();
    });
  }

  arrange(): void {
    this.#setArranger(new Arranger(this.#returnToPlay(), this.#view));
    element('game').scrollIntoView({ block: 'nearest' });
  }

  sortArrangement(): void {
    this.#arranger?.sort();
  }

  cancelArranging(): void {
    this.#returnToPlay();
    element('board').focus();
  }

  async finishArranging(): Promise<void> {
    const { text } = present(this.#arranger);
    if (text === this.game.text) return this.cancelArranging();
    await this.#load(text, this.game.options);
    element('board').focus();
  }

  share(): Promise<void> {
    return shareLink(this.game);
  }

  #load(board: string, options: DescribeOptions): Promise<void> {
    return this.#open(readGame(this.#solver, board, options));
  }

  /** Makes `next` the game. If it fails, the present game stays, and the settings describe that. */
  async #open(
    next: Promise<Game>,
    { isScrambled = false, isInHistory = false } = {},
  ): Promise<void> {
    this.#nextGame = next;
    this.#tasks.stop();
    const game = await next.catch((error: unknown) => {
      if (this.#game && next === this.#nextGame) this.#settings.show(this.#game);
      throw error;
    });
    if (next !== this.#nextGame) return;
    this.#tasks.stop();
    if (this.#game && !isInHistory) pushLink(game);
    this.#game = game;
    this.#isScrambled = isScrambled;
    this.#settings.show(game);
    this.#returnToPlay();
    element('app').hidden = false;
    if (game.isSolved && game.moves) runAction(() => this.analyse(false));
  }

  /** A new size needs a new board. A new goal or metric keeps the board and the moves. */
  #applySettings(): Promise<void> {
    const { size, options } = this.#settings;
    const { puzzle, moves } = this.game;
    if (size !== puzzle.size) return this.scramble();
    const isScrambled = this.#isScrambled;
    const next = readGame(this.#solver, puzzle.board, { ...options, apply: moves }).then((game) =>
      isScrambled && !game.puzzle.solvable ? randomGame(this.#solver, size, options) : game,
    );
    return this.#open(next, { isScrambled });
  }

  #chooseCell(cell: number): void {
    if (this.#arranger) return this.#arranger.choose(cell);
    const letters = slideOfCell(this.#view.board, cell);
    if (letters) this.#slide(letters);
    else announce('That tile cannot slide.');
  }

  /** The slide is made on the board that is shown, so the moves that were previewed are made too. */
  #slide(letters: string): void {
    const previewed = this.#player.close();
    const game = this.#returnToPlay();
    game.play(previewed);
    announce(`${slideWords(game.board, letters)}.`);
    game.play(letters);
    this.#show(SLIDE_SECONDS);
    if (game.isSolved) runAction(() => this.analyse(false));
  }

  /** Ends any search, preview and arranging. */
  #returnToPlay(): Game {
    this.#tasks.stop();
    this.#player.close();
    this.#analysis.close();
    this.#setArranger(undefined);
    this.#show();
    return this.game;
  }

  #setArranger(arranger: Arranger | undefined): void {
    this.#arranger = arranger;
    element('actions').hidden = element('settings').inert = arranger !== undefined;
    element('arranging').hidden = arranger === undefined;
  }

  #show(seconds = 0): void {
    const { game } = this;
    const { solvable } = game.puzzle;
    this.#view.show(game.board, seconds);
    updateLink(game);
    setEnabled(['undo', 'restart'], game.moves !== '');
    setEnabled(['analyse'], game.moves !== '' && solvable);
    setEnabled(['hint', 'solve'], solvable && !game.isSolved);
    if (solvable) return showStatus(playText(game));
    const actions = repairsFor(game).map(({ label, board, goal }): StatusAction => [
      label,
      () => runAction(() => this.#load(board, { ...game.options, goal })),
    ]);
    showStatus(unsolvableText(game), ...actions);
  }
}
