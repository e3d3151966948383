import type { Locator } from 'playwright';
import type {
  Action,
  ActionTools,
  BuiltInAction,
  ChosenOption,
  CollectOptions,
  DownloadedFile,
} from '../../core/actions.js';
import { FetchError, messageOf } from '../../core/errors.js';
import { withoutQuery } from '../../extract/dom/urls.js';
import type { Row } from '../in-page/types.js';
import { warn } from '../job.js';
import type { LateContent } from '../settle/late-content.js';
import type { Settler } from '../settle/settler.js';
import { clickOn, fillIn } from './covered-elements.js';
import { fileFrom } from './download.js';
import { excessError, readLimits } from './page-response.js';
import { chooseOption, optionsOf } from './select-element.js';
import type { TabVisit } from './tab-visit.js';
import { TurnedPages } from './turned-pages.js';

const DEFAULT_MOST_STEPS = 100;
const TIME_TO_READ_MS = 3000;

/** Runs a visit's actions, and keeps what they gave. */
export class ActionRunner {
  readonly results: unknown[] = [];
  readonly downloads: DownloadedFile[] = [];
  /** By each element's identity. */
  readonly collected = new Map<string, Row>();
  readonly collectedLinks = new Map<string, Row>();
  readonly turnedPages = new TurnedPages();
  /** Says which action ran out of time or of its default steps with more to load, so that what it missed is not taken to be gone. */
  cutShort: string | undefined;
  /** What the running action is waiting for, should the visit's time run out. */
  awaited: string | undefined;
  /** A wait between steps ran out, so rows may have been passed over. */
  busy: string | undefined;
  readonly #visit: TabVisit;
  readonly #settler: Settler;
  readonly #late: LateContent;
  readonly #timeLeft: () => number;
  readonly #tools: ActionTools = {
    settle: async () => {
      // Among `beforeActions` there may be no page yet.
      if (this.#visit.tab.page.url() !== 'about:blank') await this.#settle({ renewsGrace: true });
    },
  };

  constructor(visit: TabVisit, settler: Settler, late: LateContent, timeLeft: () => number) {
    this.#visit = visit;
    this.#settler = settler;
    this.#late = late;
    this.#timeLeft = timeLeft;
  }

  /** Throws a FetchError of kind `action` or `timeout`. */
  async run(actions: readonly Action[]): Promise<void> {
    const { slot, tab } = this.#visit;
    for (const action of actions) {
      const name =
        typeof action === 'function'
          ? `The action ${action.name || `number ${this.results.length + 1}`}`
          : describe(action);
      this.awaited =
        typeof action !== 'function' && action.action === 'waitFor'
          ? `"${action.selector}" did not appear`
          : `${name} did not finish`;
      const startedAt = performance.now();
      try {
        this.results.push(
          await (typeof action === 'function' ? action(slot.lend(tab), this.#tools) : this.#builtIn(action)),
        );
      } catch (cause) {
        if (cause instanceof FetchError) throw cause;
        const isTimeout = cause instanceof Error && cause.name === 'TimeoutError';
        const seconds = Math.round((performance.now() - startedAt) / 100) / 10;
        const detail = messageOf(cause).split('\n')[0];
        if (isTimeout && typeof action !== 'function')
          throw new FetchError('timeout', `${this.awaited} within ${seconds} s.`, { cause });
        throw new FetchError(isTimeout ? 'timeout' : 'action', `${name} failed: ${detail}`, { cause });
      }
      this.#settler.afterAction ||=
        typeof action === 'function' || action.action === 'click' || action.action === 'fill';
    }
    this.awaited = undefined;
  }

  async #builtIn(action: BuiltInAction): Promise<unknown> {
    const { page } = this.#visit.tab;
    const timeLeft = this.#timeLeft;
    if (action.action === 'waitFor') {
      return page
        .locator(action.selector)
        .first()
        .waitFor({ state: 'attached', timeout: action.timeout || timeLeft() });
    }
    // An app must have taken over its markup before a click or a key means anything.
    const needed = 'selector' in action ? action.selector : 'collect' in action ? action.collect : undefined;
    await this.#late.settleStep(async () => needed !== undefined && (await page.locator(needed).count()) === 0);
    switch (action.action) {
      case 'settle':
        return undefined;
      case 'click': {
        const target = this.#shown(action.selector);
        if (action.optional && (await target.count()) === 0) return false;
        await clickOn(target, timeLeft);
        return true;
      }
      case 'download':
        return this.#download(action.selector);
      case 'fill':
        return fillIn(this.#shown(action.selector), action.value, timeLeft);
      case 'select':
        await chooseOption(page.locator(action.selector), timeLeft, action.value);
        return this.#settle({ renewsGrace: true });
      case 'eachOption':
        return this.#eachOption(action, page.locator(action.selector));
      case 'method':
        throw new Error(`"${action.name}" names a spider's method, so only a crawl can run it.`);
      case 'screenshot':
        return page.screenshot({ timeout: timeLeft(), ...action.options });
      case 'scrollToEnd':
        return this.#repeat(action, () => this.#scroll(action));
      case 'paginate':
        return this.#repeat(action, () => this.#turnPage(action.selector));
    }
  }

  async #download(selector: string): Promise<DownloadedFile> {
    const { job, slot, tab } = this.#visit;
    // A page that is lent keeps its popups, and the file may come through one.
    slot.lend(tab);
    const click = async (): Promise<void> => {
      await clickOn(this.#shown(selector), this.#timeLeft);
      this.awaited = `The click on "${selector}" gave no whole file`;
    };
    const file = await fileFrom(tab, click, job.maxBodySize);
    this.downloads.push(file);
    return file;
  }

  async #eachOption(action: BuiltInAction & CollectOptions, element: Locator): Promise<ChosenOption[]> {
    const { max = DEFAULT_MOST_STEPS } = action;
    // An option with no value is a prompt, such as "Choose a size".
    const options = (await optionsOf(element, this.#timeLeft)).filter(
      ({ value, isDisabled }) => value !== '' && !isDisabled,
    );
    if (options.length > max)
      warn(this.#visit.job, `${describe(action)} takes only ${max} of ${options.length} options. Raise "max".`);
    const chosen: ChosenOption[] = [];
    for (const { index, value, label } of options.slice(0, max)) {
      await chooseOption(element, this.#timeLeft, value, index);
      await this.#settle({ renewsGrace: true });
      const matches = await this.#collect(action, `option ${this.results.length}.${index} `);
      chosen.push({ value, label, matches });
    }
    return chosen;
  }

  /** Takes steps until one finds the end, and gives how many it took. */
  async #repeat(action: BuiltInAction & CollectOptions, step: () => Promise<boolean>): Promise<number> {
    const { max = DEFAULT_MOST_STEPS } = action;
    let longestStep = 0;
    for (let steps = 0; ; steps++) {
      await this.#collect(action);
      if (action.keepsSteps) await this.#keepStep();
      if (steps === max) {
        const message = `${describe(action)} stopped at its limit of ${max} steps, and there may be more.`;
        if (action.max === undefined) this.cutShort = message;
        warn(this.#visit.job, `${message} Raise "max".`);
        return steps;
      }
      const timeLeft = this.#timeLeft();
      // Whoever sets no `max` would rather have an endless feed's first rows than a time-out.
      if (action.max === undefined && steps > 0 && timeLeft < longestStep * 2 + TIME_TO_READ_MS) {
        this.cutShort = `${describe(action)} stopped after ${steps} steps at the limit of its time, and there may be more.`;
        warn(this.#visit.job, `${this.cutShort} Raise "timeout", or set "max".`);
        return steps;
      }
      if (!(await step())) return steps;
      longestStep = Math.max(longestStep, timeLeft - this.#timeLeft());
    }
  }

  async #keepStep(): Promise<void> {
    const read = readLimits(this.#visit.job.maxBodySize);
    const { url, html = '', hiddenElements, excess } = (await this.#settler.settle({ read })).page;
    if (excess) throw excessError(excess, read);
    this.turnedPages.add({ url, body: html, hiddenElements });
  }

  /** One step goes to the end of what is there, a screen at a time, and waits for more to load. */
  async #scroll(action: CollectOptions & { container?: string }): Promise<boolean> {
    const { container } = action;
    const { tab } = this.#visit;
    const frame = tab.page.mainFrame();
    const before = await tab.ask(frame, 'scroll', container, 'stay');
    const gathered = this.collected.size;
    for (let position = before; ; ) {
      const moved = await tab.ask(frame, 'scroll', container, 'on');
      const isAtEnd = moved.top === position.top || moved.top + moved.screen >= moved.height - 1;
      await this.#settle({ renewsGrace: isAtEnd });
      await this.#collect(action);
      position = await tab.ask(frame, 'scroll', container, 'stay');
      if (position.height > before.height) return true;
      // A list may also recycle its rows without ever growing.
      if (isAtEnd) return position.top < moved.top || position.top > before.top || this.collected.size > gathered;
    }
  }

  async #turnPage(selector: string): Promise<boolean> {
    const button = this.#shown(selector);
    const isSpent = (buttons: Element[]): boolean =>
      buttons[0]?.closest(':disabled, [disabled], [aria-disabled="true"], .disabled') !== null;
    if (await button.evaluateAll(isSpent)) return false;
    await clickOn(button, this.#timeLeft);
    await this.#settle({ renewsGrace: true });
    return true;
  }

  async #settle({ renewsGrace }: { renewsGrace: boolean }): Promise<void> {
    this.#settler.afterAction = renewsGrace;
    const { busy } = await this.#late.settleStep();
    this.busy ??= busy;
  }

  /** Gives how many rows the page has now. Equal rows count as one, unless they are gathered under another `scope`. */
  async #collect({ collect, collectLinks }: CollectOptions, scope = ''): Promise<number> {
    const { tab } = this.#visit;
    const matchesOf = async (selector: string | undefined): Promise<Row[]> =>
      selector === undefined ? [] : tab.ask(tab.page.mainFrame(), 'collect', selector);
    // The same relative link leads elsewhere from another path.
    for (const link of await matchesOf(collectLinks))
      this.collectedLinks.set(withoutQuery(link.baseUrl) + link.identity, link);
    const rows = await matchesOf(collect);
    for (const row of rows) this.collected.set(scope + row.identity, row);
    return rows.length;
  }

  #shown(selector: string): Locator {
    return this.#visit.tab.page.locator(selector).filter({ visible: true }).first();
  }
}

function describe(action: BuiltInAction): string {
  return `${action.action}(${'selector' in action ? `"${action.selector}"` : ''})`;
}
