export const INTERRUPTED_STATUS = 130;

/** A signal to the process group reaches us directly, and again a moment later through a launcher such as npx. */
const ECHO_MS = 150;

export interface StopWatch {
  /** Aborted by the first signal. */
  drain: AbortSignal;
  release(): Promise<void>;
}

/** The first SIGINT or SIGTERM asks for a stop, and the second ends the process. */
export function watchStopSignals(onFirst = (): void => {}, beforeExit = (): void => {}): StopWatch {
  const stopping = new AbortController();
  let echoesOver: Promise<void> | undefined;
  let isArmed = false;

  function onSignal(): void {
    if (isArmed) {
      beforeExit();
      process.exit(INTERRUPTED_STATUS);
    }
    if (echoesOver) return;
    // After a busy spell timers run before waiting signals are read, and immediates after.
    echoesOver = new Promise<void>((resolve) => setTimeout(() => setImmediate(resolve), ECHO_MS)).then(() => {
      isArmed = true;
    });
    stopping.abort();
    onFirst();
  }

  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  return {
    drain: stopping.signal,
    async release(): Promise<void> {
      // An echo that found no handler would kill the process.
      await echoesOver;
      process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
    },
  };
}
