// The converters are native code that reads untrusted files. Each runs in a process of its own, which can be ended
// when it passes a limit and whose crash costs only that document.
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';

const MEBIBYTE = 1024 * 1024;
/** The converter writes a picture as its description, which editors fill with the name of its file. */
const PICTURE_NAME = /^\S+\.(?:png|jpe?g|gif|tiff?|bmp)$/gim;

export interface ConversionLimits {
  /** Of the file, and of its Markdown. */
  mebibytes: number;
  seconds: number;
  memoryMebibytes: number;
}

export const LIMITS: ConversionLimits = { mebibytes: 50, seconds: 30, memoryMebibytes: 2048 };

/** Why a document gave no Markdown. */
export class UnreadableDocument extends Error {
  override name = 'UnreadableDocument';
  /** Whether the document is whole, and will be refused again. A damaged one may only have been served badly. */
  readonly isLasting: boolean;

  constructor(url: string, reason: string, isLasting: boolean) {
    super(`The document ${url} ${reason}.`);
    this.isLasting = isLasting;
  }
}

interface Job extends ConversionLimits {
  isPdf: boolean;
  /** The path of the converter's package. */
  library: string;
}

/** A PDF gives Markdown for each page, and any other document one text. */
type Reply = { pages: string[] } | { passed: 'time' | 'memory' } | { error: string };

/** Runs in the other process. It is sent as source text, so it may use only its arguments and Node's globals. */
async function convertStandardInput(load: NodeJS.Require, job: Job): Promise<void> {
  // Ctrl-C reaches the whole process group, and a crawl that is stopping still finishes its pages.
  process.on('SIGINT', () => {});
  // An ordinary exit would wait for the converter's thread.
  const reply = (result: Reply): unknown =>
    process.stdout.write(JSON.stringify(result), () => process.kill(process.pid, 'SIGKILL'));
  const watch = setInterval(() => {
    const isLate = process.uptime() > job.seconds;
    if (!isLate && process.memoryUsage.rss() < job.memoryMebibytes * 1024 * 1024) return;
    clearInterval(watch);
    reply({ passed: isLate ? 'time' : 'memory' });
  }, 10);

  const readPdf = async (bytes: Buffer): Promise<string[]> => {
    const pdf: typeof import('@firecrawl/pdf-inspector') = load(job.library);
    const pages = (await pdf.extractPagesMarkdownAsync(bytes)).pages.map(({ markdown }) => markdown);
    // The converter passes over a page that is mostly a picture, or dotted lines, although it may have text.
    const skipped = pages.flatMap((markdown, index) => (markdown.trim() ? [] : index + 1));
    let lastY: number | undefined;
    for (const { page, text, y, itemType } of skipped.length
      ? await pdf.extractTextWithPositionsAsync(bytes, skipped)
      : []) {
      if (itemType === 'Text') pages[page - 1] += (y === lastY ? ' ' : '\n\n') + text;
      lastY = y;
    }
    return pages;
  };
  const readOther = async (bytes: Buffer): Promise<string[]> => {
    const anydoc: typeof import('@firecrawl/anydoc') = load(job.library);
    return [await anydoc.toMarkdownBytes(bytes)];
  };
  const bytes = Buffer.concat(await process.stdin.toArray());
  const result = await (job.isPdf ? readPdf : readOther)(bytes).then(
    (pages) => ({ pages }),
    (error) => ({ error: `${error.code} ${error.message}` }),
  );
  clearInterval(watch);
  reply(result);
}

const inTurn = pLimit(availableParallelism());

function runConverter(bytes: Buffer, job: Job): Promise<Reply | 'too long'> {
  const script = `(${convertStandardInput})(require, ${JSON.stringify(job)})`;
  return new Promise((resolve) => {
    const options = { maxBuffer: job.mebibytes * MEBIBYTE, killSignal: 'SIGKILL' } as const;
    const child = execFile(process.execPath, ['-e', script], options, (error, output) => {
      if (error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return resolve('too long');
      try {
        resolve(JSON.parse(output));
      } catch {
        resolve({ error: `crash its converter ended with ${error?.signal ?? error?.code}` });
      }
    });
    // A converter that has ended early is reported above.
    child.stdin?.on('error', () => {}).end(bytes);
  });
}

/** With a password, an Office file is a compound file that holds the real one in a stream of this name. */
function isLockedPackage(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 4) === 'd0cf11e0' && bytes.includes('EncryptedPackage', 0, 'utf16le');
}

/** A document's Markdown: a text for each page of a PDF, and one for any other. */
export async function convert(url: string, bytes: Buffer, isPdf: boolean, limits = LIMITS): Promise<string[]> {
  const refusal = (reason: string, isLasting = true): Error => new UnreadableDocument(url, reason, isLasting);
  const sizeLimit = `the limit of ${limits.mebibytes} MiB`;
  if (bytes.length > limits.mebibytes * MEBIBYTE) throw refusal(`is larger than ${sizeLimit}`);
  if (isLockedPackage(bytes)) throw refusal('is locked with a password');
  const library = createRequire(import.meta.url).resolve(isPdf ? '@firecrawl/pdf-inspector' : '@firecrawl/anydoc');
  const reply = await inTurn(() => runConverter(bytes, { ...limits, isPdf, library }));
  if (reply === 'too long') throw refusal(`has more text than ${sizeLimit}`);
  if ('passed' in reply) {
    if (reply.passed === 'time') throw refusal(`takes longer to read than the limit of ${limits.seconds} s`, false);
    throw refusal(`needs more memory than the limit of ${limits.memoryMebibytes} MiB`);
  }
  if ('pages' in reply) {
    if (reply.pages.some((page) => page.replace(PICTURE_NAME, '').trim())) return reply.pages;
    throw refusal('has no text. A scan needs OCR first');
  }
  const detail = reply.error.replace(/^\S+ (?:\w+_\w+: )?/, '').slice(0, 200);
  if (/encrypted/.test(reply.error)) throw refusal('is locked with a password');
  if (reply.error.startsWith('resourceLimit')) throw refusal(`is past a limit of size or nesting (${detail})`);
  if (/native binding/.test(detail))
    throw refusal(`cannot be read, as ${library} has no build for this machine`, false);
  throw refusal(reply.error.startsWith('unsupported') ? 'is damaged or cut off' : `is damaged (${detail})`, false);
}
