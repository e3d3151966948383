import { isUtf8 } from 'node:buffer';
import { lazyPackage } from './lazy.js';

const mimeTypes = lazyPackage<typeof import('mime-types')>('mime-types');
const iconv = lazyPackage<typeof import('iconv-lite')>('iconv-lite');

/** Disks allow 255 bytes, and a caller may add to the name. */
const LONGEST_STEM_BYTES = 120;
const UNSAFE = /[<>:"/\\|?*\p{C}]|^[.\s-]|[.\s]$/gu;
const WINDOWS_DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i;
const EXTENSION = /(?<=.)(?:\.tar)?\.[a-z\d]{1,8}$/i;
const SCRIPT_ENDING = /(?<=.)(?:\.(?:php\d?|phtml|as[hmp]x?|axd|jspx?|cfm|cgi|pl|do|action)){1,8}$/i;
/** What servers say of a file whose type they do not know. */
const VAGUE_TYPE = /^\s*(?:\w+\/octet-stream|text\/plain)/i;
const MAIL_WORD = /=\?([\w-]+)\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?/gi;

/** Text that is no valid percent-encoding stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function splitExtension(name: string): [stem: string, extension: string] {
  const extension = EXTENSION.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - extension.length), extension];
}

/** One name that every disk takes, and that is neither a path, a hidden file nor a command's option. */
export function safeName(text: string): string {
  const [stem, extension] = splitExtension(text.normalize('NFC'));
  const cut = Buffer.from(stem)
    .subarray(0, LONGEST_STEM_BYTES)
    .toString()
    .replace(/\uFFFD$/, '');
  return cut.replace(UNSAFE, '_').replace(WINDOWS_DEVICE, '_') + extension;
}

/** A header is read as Latin-1, but many servers put UTF-8 in it. */
function asWritten(header: string): string {
  const bytes = Buffer.from(header, 'latin1');
  return bytes.toString('latin1') === header && isUtf8(bytes) ? bytes.toString() : header;
}

/** Text whose bytes are written as `%XX`, or as `=XX` in a mail's header. */
function unescapedBytes(text: string, escaped: RegExp): Buffer {
  return Buffer.from(
    text.replace(escaped, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );
}

function decoded(bytes: Buffer, charset: string): string {
  return iconv().decode(bytes, iconv().encodingExists(charset) ? charset : 'utf-8');
}

/** The name in a `Content-Disposition` header. Browsers also read one that is encoded as in a mail, `=?utf-8?B?…?=`. */
function givenName(disposition: string): string | undefined {
  const [, charset = '', encoded] = /\bfilename\*\s*=\s*"?([\w-]+)'[^']*'([^;\s"]+)/i.exec(disposition) ?? [];
  if (encoded) return decoded(unescapedBytes(encoded, /%([\da-f]{2})/gi), charset);
  const [, quoted, bare] = /\bfilename\s*=\s*(?:"((?:\\"|[^"])*)"|([^;]+))/i.exec(asWritten(disposition)) ?? [];
  const written = quoted?.replaceAll('\\"', '"') ?? bare?.trim();
  return percentDecoded(written ?? '').replace(MAIL_WORD, (_, set: string, way: string, text: string) => {
    const isBase64 = way.toLowerCase() === 'b';
    return decoded(
      isBase64 ? Buffer.from(text, 'base64') : unescapedBytes(text.replaceAll('_', ' '), /=([\da-f]{2})/gi),
      set,
    );
  });
}

/**
 * The safe form of the name that a `Content-Disposition` header gives, or else of the one in the URL. As in a browser,
 * `contentType` supplies an ending where there is none. What a script such as `get.php` sends is not that script, so
 * with any type its ending goes.
 */
export function nameOfFile(url: string, disposition = '', contentType = ''): string {
  const given = givenName(disposition);
  const name = (given || percentDecoded(new URL(url).pathname)).split(/[/\\]/).findLast(Boolean) ?? 'file';
  if (!contentType) return safeName(name);
  const ending = !VAGUE_TYPE.test(contentType) && mimeTypes().extension(contentType);
  const bare = given ? name : name.replace(SCRIPT_ENDING, '');
  const stem = given ? name : bare.replace(/(?<=.)\.html?$/i, '');
  // A number such as the end of "2301.07041" is no ending.
  const lacksEnding = stem !== name || !/[a-z]/i.test(splitExtension(name)[1]);
  return safeName(lacksEnding && ending && !SCRIPT_ENDING.test(`${stem}.${ending}`) ? `${stem}.${ending}` : bare);
}
