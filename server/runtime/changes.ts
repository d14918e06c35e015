/** Lets code wait for a condition on state that others change. */
export class Changes {
  private readonly looks = new Set<() => void>();

  /** Every wait rejects, with its reason, once this aborts. */
  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', this.notify);
  }

  readonly notify = (): void => {
    for (const look of this.looks) look();
    this.looks.clear();
  };

  async until(holds: () => boolean): Promise<void> {
    for (this.signal.throwIfAborted(); !holds(); this.signal.throwIfAborted())
      await new Promise<void>((look) => this.looks.add(look));
  }
}
