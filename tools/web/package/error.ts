// The one kind of error that the module makes.

/** These match the command line's exit codes 2, 3 and 4. */
export type Fault = 'input' | 'limit' | 'failure';

export class LoydError extends Error {
  override name = 'LoydError';

  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(message);
  }
}
