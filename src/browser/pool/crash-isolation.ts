const TRIES_TOGETHER = 2;
const TRIES_ALONE = 2;

/**
 * Tries a crashed render again. When the whole browser dies, every page in it is a suspect, so those that were there
 * twice go on one at a time: the page that causes it then fails alone.
 */
export class CrashIsolation {
  readonly #running = new Set<Promise<unknown>>();
  #runningAlone: Promise<unknown> | undefined;

  async run<T>(render: () => Promise<T>, hasCrashed: (result: T) => boolean): Promise<T> {
    for (let tries = 1; ; tries++) {
      while (this.#runningAlone) await this.#runningAlone;
      const result = await (tries <= TRIES_TOGETHER ? this.#together(render) : this.#alone(render));
      if (!hasCrashed(result) || tries === TRIES_TOGETHER + TRIES_ALONE) return result;
    }
  }

  async #together<T>(render: () => Promise<T>): Promise<T> {
    const running = render();
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }

  #alone<T>(render: () => Promise<T>): Promise<T> {
    const running = Promise.allSettled(this.#running).then(render);
    const end = (): void => {
      this.#runningAlone = undefined;
    };
    this.#runningAlone = running.then(end, end);
    return running;
  }
}
