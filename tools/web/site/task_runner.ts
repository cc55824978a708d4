// Runs the engine's long work, with a progress bar and a button that stops it.
import type { CallOptions, Progress } from '../loyd/index.js';
import { button, byId, element } from './dom.js';

function progressText({ task, expanded }: Progress): string {
  const bound = /^bound (\d+)/.exec(task);
  const positions = expanded > 0 ? ` (${grouped(expanded)} positions)` : '';
  if (bound) return `Trying all solutions of ${moveCount(Number(bound[1]))}${positions}`;
  return task.includes('table') ? 'Building lookup tables' : 'Looking for shorter solutions';
}

/** Only one piece of work runs at a time. */
export class TaskRunner {
  #running?: { controller: AbortController; onEnd?: (isFinished: boolean) => void };
  readonly #bar = byId('progress-bar', HTMLProgressElement);

  constructor() {
    button('stop').onclick = () => this.stop();
  }

  /** Stops the last work, and starts `work`. `onEnd` is called as soon as it ends or is stopped. */
  async run(
    text: string,
    work: (options: CallOptions) => Promise<void>,
    onEnd?: (isFinished: boolean) => void,
  ): Promise<void> {
    this.stop();
    const running = (this.#running = { controller: new AbortController(), onEnd });
    const { signal } = running.controller;
    this.#show(text, 0);
    this.#setBusy(true);
    try {
      await work({ signal, on_progress: (now) => this.#show(progressText(now), now.share) });
      if (running === this.#running) this.stop(true);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (running === this.#running) this.stop();
    }
  }

  stop(isFinished = false): void {
    const running = this.#running;
    if (!running) return;
    this.#running = undefined;
    running.controller.abort();
    if (document.activeElement === button('stop')) button('solve').focus();
    this.#setBusy(false);
    running.onEnd?.(isFinished);
  }

  /** A screen reader waits to read a status that is busy, and so skips the interim answers. */
  #setBusy(busy: boolean): void {
    element('status').setAttribute('aria-busy', String(busy));
    element('progress').hidden = !busy;
  }

  #show(text: string, share: number): void {
    element('progress-text').textContent = text;
    if (share > 0) this.#bar.value = share;
    else this.#bar.removeAttribute('value');
  }
}
