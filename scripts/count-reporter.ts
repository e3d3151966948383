import type { FullConfig, Reporter, Suite } from '@playwright/test/reporter';

/** Closes a run with `N passed, N failed`. An error outside any test, such as a file that does not load, is a failure. */
export default class CountReporter implements Reporter {
  #suite: Suite | undefined;
  #errors = 0;

  onBegin(_config: FullConfig, suite: Suite): void {
    this.#suite = suite;
  }

  onError(): void {
    this.#errors++;
  }

  async onExit(): Promise<void> {
    const outcomes = this.#suite?.allTests().map((test) => test.outcome()) ?? [];
    const count = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length;
    const failed = count('unexpected') + count('flaky') + this.#errors;
    const skipped = count('skipped') > 0 ? `, ${count('skipped')} skipped` : '';
    console.log(`${count('expected')} passed, ${failed} failed${skipped}`);
  }
}
