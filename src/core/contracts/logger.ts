interface LogMethod {
  (message: string): void;
  (fields: object, message?: string): void;
}

/** The part of a pino logger that Reprise uses. */
export interface Logger {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}
