/** Lets jobs run together, or one at a time with no other beside it. */
export class Turnstile {
  private readonly running = new Set<Promise<unknown>>();
  private lastAlone: Promise<unknown> | undefined;

  async together<Result>(job: () => Promise<Result>): Promise<Result> {
    while (this.lastAlone) await this.lastAlone;
    const result = job();
    this.running.add(result);
    return result.finally(() => this.running.delete(result));
  }

  alone<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = Promise.allSettled([this.lastAlone, ...this.running]).then(job);
    const done: Promise<unknown> = Promise.allSettled([result]).then(() => {
      if (this.lastAlone === done) this.lastAlone = undefined;
    });
    this.lastAlone = done;
    return result;
  }
}
