import { isUtf8 } from 'node:buffer';

/** Disks allow 255 bytes, and a caller may add to the name. */
const LONGEST_STEM_BYTES = 120;
const UNSAFE = /[<>:"/\\|?*\p{C}]|^[.\s-]|[.\s]$/gu;
const WINDOWS_DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i;
const EXTENSION = /(?<=.)(?:\.tar)?\.[a-z\d]{1,8}$/i;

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

/** The safe form of the name that a `Content-Disposition` header gives, or else of the one in the URL. */
export function nameOfFile(url: string, disposition = ''): string {
  const encoded = /\bfilename\*\s*=\s*utf-8'[^']*'([^;\s]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /\bfilename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(asWritten(disposition)) ?? [];
  const given = percentDecoded(encoded ?? quoted ?? bare?.trim() ?? new URL(url).pathname);
  return safeName(given.split(/[/\\]/).findLast(Boolean) ?? 'file');
}
