import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';

/** As in Chromium. Node's 16 KiB is too little for some sites' cookies and security policies. */
export const MAX_HEADER_SIZE = 256 * 1024;

/** Chromium passes over a few stray bytes, such as a line break after the last body. */
const STATUS_LINE = /^.{0,4}?HTTP\/(1\.\d) +(\d{3})\b *(.*)/is;
const FIELD = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)/s;
const WELL_FORMED = /^HTTP\/1\.[01] [2-5]\d\d [ -~]*\r\n(?:[\w-]+:[\t -~\x80-\xff]*\r\n)*\r\n$/;
const FRAMING_FIELDS = /^(?:content-length|transfer-encoding):.*/gim;

const headExpecters = new WeakMap<Socket, () => void>();

subscribe('undici:client:sendHeaders', (message) => headExpecters.get((message as { socket: Socket }).socket)?.());

/** undici's parser is strict and has no lenient mode, so each head is put in order before it reads the socket. */
export function repairHeadsOn(socket: Socket): Socket {
  const push = socket.push.bind(socket);
  /** What has come of a head, one character a byte. Undefined during a body. */
  let held: string | undefined;
  headExpecters.set(socket, () => {
    held = '';
  });
  socket.push = (chunk: Buffer | null): boolean => {
    if (held === undefined) return push(chunk);
    const text = held + (chunk?.toString('latin1') ?? '');
    const end = /[^\r\n]\r?\n\r?\n/.exec(text);
    const mayBeHead = text.length < 16 || /^.{0,4}HTTP/is.test(text);
    if (!end && chunk && mayBeHead && text.length <= MAX_HEADER_SIZE) {
      held = text;
      return true;
    }
    const length = end ? end.index + end[0].length : 0;
    const head = text.slice(0, length);
    const repaired = repairHead(head);
    const isUntouched = chunk && held === '' && repaired === head;
    held = end && repaired === '' ? '' : undefined;
    if (isUntouched) return push(chunk);
    const bytes = Buffer.from(repaired + text.slice(length), 'latin1');
    if (held === '') return socket.push(bytes);
    const wantsMore = push(bytes);
    return chunk ? wantsMore : push(null);
  };
  return socket;
}

/** The head as Chromium understands it, in the standard's spelling. Empty for an interim answer, such as 100. */
export function repairHead(head: string): string {
  const isFramedOnce = /^([\w-]+: *(\d+|chunked))?$/.test(head.match(FRAMING_FIELDS)?.join() ?? '');
  if (isFramedOnce && WELL_FORMED.test(head)) return head;
  const [first = '', ...lines] = head
    .trimStart()
    .replace(/\r?\n[ \t]+/g, ' ')
    .split(/\r?\n/)
    .map((line) => line.replace(/[^\t -~\x80-\xff]/g, ' '));
  const [, version, status = '', reason] = STATUS_LINE.exec(first) ?? [];
  if (!version) return head;
  if (status.startsWith('1') && status !== '101') return '';

  const isChunked = lines.some((line) => /^transfer-encoding\s*:.*chunked/i.test(line));
  const lengths = new Set<string>();
  const fields: string[] = [];
  for (const line of lines) {
    const [, name, value = ''] = FIELD.exec(line) ?? [];
    if (name?.toLowerCase() === 'content-length') for (const length of value.split(',')) lengths.add(length.trim());
    else if (name) fields.push(`${name}:${value}`);
  }
  // Lengths that disagree all stay, so that the answer is refused, as it is by Chromium.
  for (const length of lengths) if (!isChunked && /^\d+$/.test(length)) fields.push(`content-length: ${length}`);
  return [`HTTP/${version} ${status} ${reason}`, ...fields, '\r\n'].join('\r\n');
}
