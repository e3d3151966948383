import type { Locator, Page } from 'playwright';

const MOST_LISTED = 10;

export interface SelectOption {
  index: number;
  value: string;
  label: string;
  isDisabled: boolean;
}

/** A `<select>`, found again at each use, since choosing an option may replace it or load another page. */
export class SelectElement {
  readonly #matches: Locator;
  readonly #timeLeft: () => number;

  constructor(page: Page, selector: string, timeLeft: () => number) {
    this.#matches = page.locator(selector);
    this.#timeLeft = timeLeft;
  }

  async options(): Promise<SelectOption[]> {
    const read = (element: Element): SelectOption[] | undefined => {
      if (!(element instanceof HTMLSelectElement)) return undefined;
      return Array.from(element.options, (option) => {
        const isDisabled = element.matches(':disabled') || option.matches(':disabled');
        return { index: option.index, value: option.value, label: option.label, isDisabled };
      });
    };
    const options = await (await this.#element()).evaluate(read, undefined, { timeout: this.#timeLeft() });
    if (!options) throw new Error('Its match is not a <select>. For any other menu, use click().');
    return options;
  }

  /** By value, else by label. Of options that share it, the one at `index` wins. */
  async choose(wanted: string, index?: number): Promise<void> {
    const options = await this.options();
    const byValue = options.filter(({ value }) => value === wanted);
    const option =
      byValue.find((candidate) => candidate.index === index) ??
      byValue[0] ??
      options.find(({ label }) => label === wanted);
    if (!option) {
      const values = options.slice(0, MOST_LISTED).map(({ value }) => `"${value}"`);
      throw new Error(`It has no option "${wanted}". Its first values are: ${values.join(', ') || 'none'}.`);
    }
    if (option.isDisabled) throw new Error(`The option "${wanted}" is disabled.`);
    await (await this.#element()).selectOption({ index: option.index }, { force: true, timeout: this.#timeLeft() });
  }

  /** Sites often hide the real element behind a styled one, so a hidden match will do when none is shown. */
  async #element(): Promise<Locator> {
    const shown = this.#matches.filter({ visible: true });
    return ((await shown.count()) > 0 ? shown : this.#matches).first();
  }
}
