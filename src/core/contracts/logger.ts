/** Writes one line to the log. */
interface LogMethod {
  /** With a message alone. */
  (message: string): void;
  /** With fields such as `url` and `err` beside the message. */
  (fields: object, message?: string): void;
}

/** The part of a pino logger that Reprise uses. */
export interface Logger {
  /** For each request and each decision. */
  debug: LogMethod;
  /** For what is good to know. */
  info: LogMethod;
  /** For what may have cost a page or an item. */
  warn: LogMethod;
  /** For a callback, a pipeline or a crawl that failed. */
  error: LogMethod;
}
