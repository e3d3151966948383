import { fstatSync, ftruncateSync } from 'node:fs';
import { fieldsOf, toJson } from '../../items/values.js';
import { type WriterPlan, wrongKind } from '../writer.js';
import { FileWriter, type Recovery, type RowExtent } from './file-writer.js';
import { chunksOf, isJson, readAt, writeAt } from './io.js';

const [NEWLINE, SPACE, QUOTE, COMMA, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('\n ",\\[]{}');

export class JsonLinesWriter extends FileWriter<string> {
  readonly encode = toJson;
  readonly valuesOf = valuesOf;
  protected readonly measure = measureLines;

  constructor(plan: WriterPlan) {
    super(plan, 'JSON Lines', (head) => {
      const [first = '', second] = head.trimStart().split('\n', 2);
      return isJson(first) || (second === undefined && /^[{["]/.test(first));
    });
  }

  protected render(rows: readonly string[]): string {
    return `${rows.join('\n')}\n`;
  }
}

export class JsonArrayWriter extends FileWriter<string> {
  readonly encode = toJson;
  readonly valuesOf = valuesOf;
  protected readonly measure = measureArray;
  protected override readonly footer = '\n]\n';

  constructor(plan: WriterPlan) {
    super(plan, 'a JSON array', (head) => head.trimStart().startsWith('['));
  }

  protected render(rows: readonly string[]): string {
    return `${this.position > 0 ? ',' : ''}\n${rows.join(',\n')}`;
  }
}

function valuesOf(row: string): Iterable<unknown> {
  return fieldsOf(JSON.parse(row)).values();
}

function measureLines(descriptor: number, _path: string, { torn, keepRows }: Recovery): RowExtent {
  const extent = { rows: 0, end: 0 };
  for (const [chunk, position] of chunksOf(descriptor)) {
    for (let index = chunk.indexOf('\n'); index >= 0; index = chunk.indexOf(NEWLINE as number, index + 1)) {
      if (extent.rows === keepRows) return extent;
      extent.rows += 1;
      extent.end = position + index + 1;
    }
  }
  const { size } = fstatSync(descriptor);
  if (size === extent.end || torn || extent.rows === keepRows) return extent;
  // Editors often leave the last line without its end.
  const lastLine = new TextDecoder().decode(readAt(descriptor, extent.end, size - extent.end));
  if (isJson(lastLine)) return { rows: extent.rows + 1, end: writeAt(descriptor, size, '\n') };
  ftruncateSync(descriptor, extent.end);
  return extent;
}

/** Counts an array's elements, however it is indented, without holding them in memory. */
function measureArray(descriptor: number, path: string, { torn, keepRows }: Recovery): RowExtent {
  const extent = { rows: 0, end: 0 };
  let depth = 0;
  let inText = false;
  let escaped = false;
  let closed = false;
  let elementEnd = 0;
  for (const [chunk, position] of chunksOf(descriptor)) {
    for (let index = 0; index < chunk.length; index += 1) {
      const byte = chunk[index] as number;
      if (inText) {
        inText = escaped || byte !== QUOTE;
        escaped = !escaped && byte === BACKSLASH;
        elementEnd = position + index + 1;
      } else if (byte <= (SPACE as number)) {
      } else if (closed) {
        if (torn) return extent;
        throw wrongKind(path, 'one JSON array');
      } else if (depth === 0) {
        if (byte !== OPEN_LIST) continue;
        depth = 1;
        extent.end = position + index + 1;
        if (keepRows === 0) return extent;
      } else if (depth === 1 && (byte === COMMA || byte === CLOSE_LIST)) {
        closed = byte === CLOSE_LIST;
        if (elementEnd <= extent.end) continue;
        extent.rows += 1;
        extent.end = elementEnd;
        if (extent.rows === keepRows) return extent;
      } else {
        if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth += 1;
        else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth -= 1;
        inText = byte === QUOTE;
        elementEnd = position + index + 1;
      }
    }
  }
  if (extent.end === 0) return { rows: 0, end: writeAt(descriptor, 0, '[') };
  if (!closed && !torn) throw wrongKind(path, 'a complete JSON array');
  return extent;
}
