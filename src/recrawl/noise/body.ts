import { crc32 } from 'node:zlib';
import { digest } from '../../core/fingerprint.js';
import { answerIn, Content, decodeText, type Read } from '../../extract/index.js';
import { lazy } from '../../util/lazy.js';
import { type Assembled, assemble } from './assembled.js';
import { type Markup, markupOf, type Segment, segmentsOfJson } from './segments.js';
import { withoutTokens } from './tokens.js';
import { SHORT_DIGEST_LENGTH, type Split, shortDigest, split } from './values.js';

/** A larger body is compared by its bytes alone. */
const LARGEST_BODY_BYTES = 4 * 1024 * 1024;
const MOST_MARKS = 100;
const LAYOUT_READS = /^(markdown|mainContent|product)$/;

/** How a page's callback got at its document. */
export interface Reader {
  /** Undefined unless they gave the same results on the document as the server sent it. */
  reads?: readonly Read[];
  hasActions: boolean;
}

/** What stands at one kind of place in a body. */
export interface Place {
  name: string;
  segments: Segment[];
  /** A digest, and a mark for each segment. It leaves the tokens out of a fixed place, as those are compared one by one. */
  hash: string;
}

/** A response's text, taken apart only as far as a comparison needs. */
export class Body {
  readonly text: string;
  /** The server's time when it answered. */
  readonly date: number;
  readonly #url: string;
  readonly #reader: Reader | undefined;

  /** `reader` is given for the page's own document. */
  static of(
    bytes: Uint8Array,
    about: { url: string; date: number; contentType?: string },
    reader?: Reader,
  ): Body | undefined {
    if (bytes.length > LARGEST_BODY_BYTES) return undefined;
    const text = decodeText(bytes, about.contentType);
    // Bytes that are no text would all look alike.
    return text.includes('\uFFFD') ? undefined : new Body(text, about.url, about.date, reader);
  }

  private constructor(text: string, url: string, date: number, reader: Reader | undefined) {
    this.text = text;
    this.date = date;
    this.#url = url;
    this.#reader = reader;
  }

  readonly whole: () => Split = lazy(() => split(this.text));

  /** Undefined for a body that is not the page's document, or that cannot be parsed. */
  readonly markup: () => Markup | undefined = lazy(() => {
    if (!this.#reader) return undefined;
    const { hasActions, reads = [] } = this.#reader;
    const readsLayout = reads.some(({ call }) => LAYOUT_READS.test(call));
    return unlessUnreadable(() => markupOf(this.#content().tree, { hasActions, readsLayout }));
  });

  /** The parts of the markup that a script may read. */
  readonly fixed: () => Split = lazy(() =>
    split(joined(this.markup()?.segments.filter(({ isFixed }) => isFixed) ?? [])),
  );

  /** Undefined unless it is a document with streamed parts. */
  readonly assembled: () => Assembled | undefined = lazy(() => {
    const tail = this.markup()?.tail;
    return tail && unlessUnreadable(() => assemble(this.#content().tree, tail));
  });

  /** By a digest of each place's name, in the order of the body. */
  readonly places: () => Map<string, Place> = lazy(() => {
    const segments = this.markup()?.segments ?? unlessUnreadable(() => segmentsOfJson(JSON.parse(this.text))) ?? [];
    const groups = new Map<string, Segment[]>();
    for (const segment of segments) {
      const name = `${segment.isFixed ? FIXED : LOOSE}${segment.place}`;
      if (!groups.get(name)?.push(segment)) groups.set(name, [segment]);
    }
    const entries = [...groups].map(([name, group]): [string, Place] => {
      const texts = group.map(({ text, isFixed }) => (isFixed ? withoutTokens(text) : text));
      const hash = [shortDigest(texts.join('\0')), ...texts.slice(0, MOST_MARKS).map(markOf)].join('');
      return [name[0] + shortDigest(name), { name: name.slice(1), segments: group, hash }];
    });
    return new Map(entries);
  });

  /** Equal only for documents that differ in nothing but their fixed parts. */
  looseDigest(): string {
    const spell = ({ isFixed, depth, text }: Segment): string => `${depth} ${isFixed ? '' : text}`;
    return digest(JSON.stringify(this.markup()?.segments.map(spell) ?? this.text));
  }

  /** What the reads give here, or undefined when they cannot be made. */
  answersTo(reads: readonly Read[]): string | undefined {
    return unlessUnreadable(() => answersDigest(reads.map((read) => answerIn(this.#content(), read))));
  }

  readonly #content = lazy(() => new Content({ text: this.text, url: this.#url }));
}

/** What a place's key starts with. */
const FIXED = '!';
const LOOSE = '~';

export function isLoose(placeKey: string): boolean {
  return placeKey.startsWith(LOOSE);
}

/** Two characters, enough to show which of a place's segments is the first to differ. */
function markOf(text: string): string {
  return (crc32(text) % 1296).toString(36).padStart(2, '0');
}

/** A place's segments, from the first that is not as it was when the place had another hash. */
export function segmentsSince(oldHash: string | undefined, { hash, segments }: Place): Segment[] {
  const markAt = (of: string, index: number): string => of.slice(SHORT_DIGEST_LENGTH + 2 * index).slice(0, 2);
  const first = segments.findIndex((_, index) => markAt(hash, index) !== markAt(oldHash ?? '', index));
  return segments.slice(Math.max(first, 0));
}

export function answersDigest(answers: readonly string[]): string {
  return digest(answers.join('\n'));
}

function joined(segments: readonly Segment[]): string {
  return segments.map(({ text }) => text).join('\0');
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    // It is nested too deep, or is no JSON. Its values can still be compared.
    return undefined;
  }
}
