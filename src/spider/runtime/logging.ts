import { inspect } from 'node:util';
import type { DestinationStream } from 'pino';
import type { Logger } from '../../core/contracts/logger.js';
import { messageOf } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import { lazyPackage } from '../../util/lazy.js';

const pino = lazyPackage<typeof import('pino')>('pino');
const pinoPretty = lazyPackage<typeof import('pino-pretty')>('pino-pretty');

/** Takes one whole log line, with its line break. */
export type WriteLine = (line: string) => void;

const ownLoggers = new WeakSet<Logger>();
let standardError: DestinationStream | undefined;

function writeToStandardError(line: string): void {
  standardError ??= pino().destination({ fd: 2, sync: true });
  standardError.write(line);
}

/** JSON lines, or readable ones on a terminal. */
export function createLogger(name: string, level: string, write: WriteLine = writeToStandardError): Logger {
  let prettify: ((line: string) => string) | undefined;
  const format = (line: string): string => {
    if (!process.stderr.isTTY) return line;
    prettify ??= pinoPretty().prettyFactory({
      colorize: !process.env.NO_COLOR,
      translateTime: 'SYS:HH:MM:ss',
      ignore: 'name,url,status',
    });
    return prettify(withoutEscapes(line));
  };
  const options = {
    name,
    level,
    base: {},
    timestamp: pino().stdTimeFunctions.isoTime,
    serializers: { err: pino().stdSerializers.err },
  };
  const logger = pino().pino(options, { write: (line) => write(format(redact(line))) });
  ownLoggers.add(logger);
  return logger;
}

/** Text from a crawled page must not reach a terminal as control codes. */
function withoutEscapes(jsonLine: string): string {
  return jsonLine.replace(/\\\\|\\u00[01][0-9a-f]|\\[rbf]|[\u0080-\u009f]/g, (code) => (code === '\\\\' ? code : '?'));
}

export function isOwnLogger(logger: Logger): boolean {
  return ownLoggers.has(logger);
}

/** The error itself, unless it or a cause of it shows a password. */
function redactedError(error: unknown): unknown {
  const shown = inspect(error);
  if (redact(shown) === shown) return error;
  return Object.assign(new Error(redact(messageOf(error))), { stack: redact(shown) });
}

/** Keeps the passwords in URLs out of a logger that the user brought. */
export function redacting(logger: Logger): Logger {
  if (isOwnLogger(logger)) return logger;
  const method = (level: keyof Logger) => (first: string | object, message?: string) => {
    if (typeof first === 'string') return logger[level](redact(first));
    const url = 'url' in first && typeof first.url === 'string' ? { url: redact(first.url) } : undefined;
    const err = 'err' in first ? { err: redactedError(first.err) } : undefined;
    return logger[level]({ ...first, ...url, ...err }, message && redact(message));
  };
  return { debug: method('debug'), info: method('info'), warn: method('warn'), error: method('error') };
}
