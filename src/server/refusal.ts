/** A request that cannot be answered, with the HTTP status that says why. */
export class Refusal extends Error {
  override name = 'Refusal';

  constructor(
    readonly status: 400 | 413,
    message: string,
  ) {
    super(message);
  }
}
