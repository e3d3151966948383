import type { Locator } from 'playwright';

const MOST_LISTED = 10;

export interface SelectOption {
  index: number;
  value: string;
  label: string;
  isDisabled: boolean;
}

/** `matches` finds the element again at each use, since choosing an option may replace it or load another page. */
export async function optionsOf(matches: Locator, timeLeft: () => number): Promise<SelectOption[]> {
  const read = (element: Element): SelectOption[] | undefined => {
    if (!(element instanceof HTMLSelectElement)) return undefined;
    return Array.from(element.options, (option) => {
      const isDisabled = element.matches(':disabled') || option.matches(':disabled');
      return { index: option.index, value: option.value, label: option.label, isDisabled };
    });
  };
  const options = await (await elementAmong(matches)).evaluate(read, undefined, { timeout: timeLeft() });
  if (!options) throw new Error('Its match is not a <select>. For any other menu, use click().');
  return options;
}

/** By value, else by label. Of options that share it, the one at `index` wins. */
export async function chooseOption(
  matches: Locator,
  timeLeft: () => number,
  wanted: string,
  index?: number,
): Promise<void> {
  const options = await optionsOf(matches, timeLeft);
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
  await (await elementAmong(matches)).selectOption({ index: option.index }, { force: true, timeout: timeLeft() });
}

/** Sites often hide the real element behind a styled one, so a hidden match will do when none is shown. */
async function elementAmong(matches: Locator): Promise<Locator> {
  const shown = matches.filter({ visible: true });
  return ((await shown.count()) > 0 ? shown : matches).first();
}
