import { MIMEType } from 'node:util';

/**
 * The one type that counts among several Content-Type headers, by the Fetch standard: the last that is valid, with the
 * charset of an earlier one of the same type if it names none.
 */
export function effectiveContentType(header: string): string {
  if (!/[,\n]/.test(header)) return header;
  let type: MIMEType | undefined;
  for (const value of header.match(/(?:"(?:\\.|[^"\\])*"|[^,\n])+/g) ?? []) {
    const next = parse(value);
    if (!next || next.essence === '*/*') continue;
    const charset = next.essence === type?.essence && type.params.get('charset');
    if (charset && !next.params.has('charset')) next.params.set('charset', charset);
    type = next;
  }
  return type ? String(type) : header;
}

function parse(value: string): MIMEType | undefined {
  try {
    return new MIMEType(value);
  } catch {
    return undefined;
  }
}
