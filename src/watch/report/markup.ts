import { withoutControls } from '../../core/wording.js';
import { remembering } from '../../util/lazy.js';

/** Text that is HTML already. Everything else that goes into the page is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((source, text, index) => source + sourceOf(parts[index - 1]) + text));
}

function sourceOf(part: Part): string {
  if (part === undefined || part === false) return '';
  if (part instanceof Markup) return part.source;
  if (typeof part === 'object') return part.map(sourceOf).join('');
  if (typeof part === 'number' || /^[\w ./:$,-]*$/.test(part)) return String(part);
  return withoutControls(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Only an HTTP URL becomes a link. */
export function link(url: string, text: string = url): Markup {
  return /^https?:\/\//i.test(url) ? html`<a href="${url}" rel="noreferrer">${text}</a>` : html`${text}`;
}

const TIME_FORMAT = { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' } as const;
let timeFormat: Intl.DateTimeFormat | undefined;

export function timeText(at: number): string {
  timeFormat ??= new Intl.DateTimeFormat('en-GB', TIME_FORMAT);
  return timeFormat.format(at);
}

/** Every change of a run has the same time, and formatting one is slow. */
const timeAt = remembering(
  (at) => html`<time datetime="${new Date(Number(at)).toISOString()}">${timeText(Number(at))}</time>`,
);

export function time(at: number): Markup {
  return timeAt(String(at));
}
