/** The signs of base64 as markup, JSON and URLs escape them. */
const ESCAPED_SIGN = String.raw`\\{1,7}(?:/|u002[BbFf])|%2[BbFf]|&#4[37];|&#x2[BbFf];`;
const ESCAPED_PADDING = String.raw`\\{1,7}u003[Dd]|%3[Dd]|&#61;|&#x3[Dd];`;
const ESCAPE = new RegExp(`${ESCAPED_SIGN}|${ESCAPED_PADDING}`, 'g');

export const SHORTEST_TOKEN = 6;

/** What stands before a signature, such as a salt or a packed time. Alone it is too short to be told from a word. */
const PREFIX = String.raw`(?<![\w-])[\w-]{1,32}\.(?=[\w-]{27})`;

/** A run of the characters that tokens are written in. */
export const TOKEN_RUN = String.raw`(?:${PREFIX})?(?:[\w+/-]|${ESCAPED_SIGN}){${SHORTEST_TOKEN},4096}(?:=|${ESCAPED_PADDING}){0,2}`;

const UNLIKE_WORDS = /\d|[a-z][A-Z][a-z]?[A-Z]|[A-Z]{2}[a-z]{1,2}[A-Z]|[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{5}/;
const WORDS = /^(?:[A-Z]?[a-z]{2,}(?![a-z])|[A-Z]{2,}(?![A-Z]))*\d{0,14}$/;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{5}/i;
const HEX = /^[\da-f]+$/i;
const READABLE = /^[\p{L}\p{N}\p{P}\p{Sc}\s=+]+$/u;
const FEWEST_RANDOM_CHARACTERS = 6;
const SHORTEST_ENCODED_HEX = 10;

/** Errs towards yes. Were one nonce taken for a token and the next for a word, the skeletons would differ. */
export function mayBeToken(run: string): boolean {
  return UNLIKE_WORDS.test(run);
}

/** The token as a script would see it. */
export function unescaped(run: string): string {
  return run.replace(ESCAPE, (escaped) => (/3d|61/i.test(escaped) ? '=' : /2b|43/i.test(escaped) ? '+' : '/'));
}

/** Whether a token is more than words and ordinary numbers, as `blue-kettle-2000` and `19990000` are. */
export function looksRandom(token: string): boolean {
  const isRandom = (part: string): boolean =>
    !WORDS.test(part) || UNPRONOUNCEABLE.test(part) || (HEX.test(part) && /\d/.test(part) && /\D/.test(part));
  return partsOf(token).filter(isRandom).join('').length >= FEWEST_RANDOM_CHARACTERS;
}

/** Its runs of letters and digits. */
export function partsOf(token: string): string[] {
  return token.split(/[-_+/=.]/);
}

/** The text that a token spells in base64 or hex. Random bytes are hardly ever readable. */
export function decodedText(token: string): string | undefined {
  const isHex = token.length >= SHORTEST_ENCODED_HEX && token.length % 2 === 0 && HEX.test(token);
  const text = Buffer.from(token, isHex ? 'hex' : 'base64').toString();
  return READABLE.test(text) ? text : undefined;
}

/** A text that is fit for logs and reports. */
export function withoutTokens(text: string): string {
  const hide = (segment: string): string => (segment.length >= 8 && looksRandom(segment) ? '…' : segment);
  return text.replace(new RegExp(TOKEN_RUN, 'g'), (run) => {
    const token = unescaped(run);
    // The slashes of a path are kept, but those of base64 would leave pieces of it readable.
    if (/[+=]|[a-z][A-Z]|[A-Z]\d/.test(token) && looksRandom(token) && !token.startsWith('/')) return '…';
    return token.split('/').some((segment) => hide(segment) !== segment) ? token.split('/').map(hide).join('/') : run;
  });
}
