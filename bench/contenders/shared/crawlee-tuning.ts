import { Configuration, LogLevel, log } from 'crawlee';

/** Keeps Crawlee's queue in memory and its log quiet, and gives options that hold it at full concurrency from the start. */
export function tuneCrawlee(concurrency: number): object {
  Configuration.set('persistStorage', false);
  log.setLevel(LogLevel.WARNING);
  return {
    minConcurrency: concurrency,
    autoscaledPoolOptions: { desiredConcurrency: concurrency },
    useSessionPool: false,
    persistCookiesPerSession: false,
  };
}
