import type { Page } from 'playwright';
import { usageError } from './errors.js';
import { checkOptions, milliseconds, positiveCount, z } from './options.js';

/** Playwright's screenshot options, but for `mask`, which cannot be stored. */
export type ScreenshotOptions = Omit<NonNullable<Parameters<Page['screenshot']>[0]>, 'mask'>;

/** What an action that repeats gathers, and how far it goes. */
export interface CollectOptions {
  /** A CSS selector whose matches are gathered at every step, once each, into `response.collected`. */
  collect?: string;
  /** The most scrolls, clicks or options. Reaching it gives a warning. @default 100 */
  max?: number;
  /** @internal A second selector, whose matches are kept apart in `renderReport.collectedLinks`. */
  collectLinks?: string;
  /** @internal Keeps the whole page at each step, in `renderReport.replacedStates`. */
  keepsSteps?: boolean;
}

/** What a function action gets beside the page. */
export interface ActionTools {
  /** Resolves when the page's scripts, data requests, short timers and rendering are done. */
  settle(): Promise<void>;
}

/** The result of `eachOption` has one of these for each option that it chose, in order. */
export interface ChosenOption {
  /** The option's `value`. */
  value: string;
  /** The option's text. */
  label: string;
  /** How many elements it added to `response.collected`. */
  matches: number;
}

/** A file that a page handed over to `download`. */
export interface DownloadedFile {
  /** As the page or its server gives it, made safe as a file's name: never a path. */
  name: string;
  /** The file's bytes. */
  body: Buffer;
}

/** A built-in action is plain data, so a request that holds one can be stored or sent to another machine. */
export type BuiltInAction =
  | { action: 'waitFor'; selector: string; timeout?: number }
  | { action: 'settle' }
  | { action: 'click'; selector: string; optional?: boolean }
  | { action: 'download'; selector: string }
  | { action: 'fill'; selector: string; value: string }
  | { action: 'select'; selector: string; value: string }
  | ({ action: 'eachOption'; selector: string } & CollectOptions)
  | { action: 'method'; name: string }
  | { action: 'screenshot'; options: ScreenshotOptions }
  | ({ action: 'scrollToEnd'; container?: string } & CollectOptions)
  | ({ action: 'paginate'; selector: string } & CollectOptions);

/** Something to do on a page before it is read: a built-in action, or a function of the Playwright page. */
export type Action = BuiltInAction | ((page: Page, tools: ActionTools) => unknown);

const BUILT_IN_NAMES: unknown[] = [
  'waitFor',
  'settle',
  'click',
  'download',
  'fill',
  'select',
  'eachOption',
  'method',
  'screenshot',
  'scrollToEnd',
  'paginate',
];
const collectShape = { collect: z.string().min(1), max: positiveCount };

export function isAction(value: unknown): value is Action {
  return typeof value === 'function' || BUILT_IN_NAMES.includes((value as BuiltInAction | undefined)?.action);
}

function checkSelector(action: string, selector: string): string {
  if (typeof selector === 'string' && selector.trim() !== '') return selector;
  throw usageError(`${action}() needs a selector, but got ${JSON.stringify(selector)}.`);
}

/** Waits until an element is in the page, by default for as long as the visit has left. */
export function waitFor(selector: string, options: { timeout?: number } = {}): BuiltInAction {
  checkOptions('waitFor option', { timeout: milliseconds }, options);
  return { action: 'waitFor', selector: checkSelector('waitFor', selector), ...options };
}

/** Waits until the page's scripts, data requests, short timers and rendering are done. */
export function settle(): BuiltInAction {
  return { action: 'settle' };
}

/** Clicks the first match. With `optional`, a page that does not show one is left as it is. */
export function click(selector: string, options: { optional?: boolean } = {}): BuiltInAction {
  checkOptions('click option', { optional: z.boolean() }, options);
  return { action: 'click', selector: checkSelector('click', selector), ...options };
}

/** Clicks the first match, and puts the file that the page hands over into `response.downloads`. */
export function download(selector: string): BuiltInAction {
  return { action: 'download', selector: checkSelector('download', selector) };
}

/** Replaces the text of an input, a text area or an editable element. */
export function fill(selector: string, value: string): BuiltInAction {
  if (typeof value !== 'string') throw usageError(`fill("${selector}") needs a string, but got ${typeof value}.`);
  return { action: 'fill', selector: checkSelector('fill', selector), value };
}

/** Chooses the option of a `<select>` that has that value, or else that label, and lets the page settle. */
export function select(selector: string, value: string): BuiltInAction {
  if (typeof value !== 'string') throw usageError(`select("${selector}") needs a string, but got ${typeof value}.`);
  return { action: 'select', selector: checkSelector('select', selector), value };
}

/** Chooses each enabled option that has a value, in turn, and gathers what `collect` matches once the page has settled. */
export function eachOption(selector: string, options: CollectOptions = {}): BuiltInAction {
  checkOptions('eachOption option', collectShape, options);
  return { action: 'eachOption', selector: checkSelector('eachOption', selector), ...options };
}

/** The name of the spider's method that an action stands for, if it does. */
export function methodOf(action: Action): string | undefined {
  return typeof action !== 'function' && action.action === 'method' ? action.name : undefined;
}

/** Takes a picture, with Playwright's options. Its bytes are the action's result. */
export function screenshot(options: ScreenshotOptions = {}): BuiltInAction {
  return { action: 'screenshot', options };
}

/** Scrolls the page, or the element that `container` selects, until nothing more loads. */
export function scrollToEnd(options: CollectOptions & { container?: string } = {}): BuiltInAction {
  checkOptions('scrollToEnd option', { container: z.string().min(1), ...collectShape }, options);
  return { action: 'scrollToEnd', ...options };
}

/** Clicks a "next" or "load more" button until it is gone or disabled. */
export function paginate(button: string, options: CollectOptions = {}): BuiltInAction {
  checkOptions('paginate option', collectShape, options);
  return { action: 'paginate', selector: checkSelector('paginate', button), ...options };
}
