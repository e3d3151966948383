const REDRAW_MS = 200;
const ERASE = '\r\x1b[K';

type Describe = (width: number) => string;
type Write = (chunk: string | Uint8Array, ...rest: never[]) => boolean;

/** The terminal's last line. It steps aside for whatever else the process prints, and crawls that run at once share it. */
class LiveLine {
  readonly #sources = new Set<Describe>();
  #undo: (() => void)[] = [];
  #write: Write | undefined;
  #isShown = false;
  /** Someone has printed half a line, which drawing would erase. */
  #isMidLine = false;

  /** Gives the call that takes it off again. */
  show(describe: Describe): () => void {
    if (this.#sources.size === 0) this.#start();
    this.#sources.add(describe);
    return () => {
      this.erase();
      this.#sources.delete(describe);
      if (this.#sources.size === 0) for (const undo of this.#undo.splice(0)) undo();
    };
  }

  erase(): void {
    if (this.#isShown) this.#write?.(ERASE);
    this.#isShown = false;
  }

  #start(): void {
    this.#write = process.stderr.write.bind(process.stderr);
    const timer = setInterval(() => this.#draw(), REDRAW_MS).unref();
    const terminals = [process.stdout, process.stderr].filter((stream) => stream.isTTY);
    this.#undo = [() => clearInterval(timer), ...terminals.map((stream) => this.#giveWayTo(stream))];
  }

  #giveWayTo(stream: { write: Write }): () => void {
    const { write } = stream;
    stream.write = (chunk, ...rest) => {
      this.erase();
      if (chunk.length > 0) this.#isMidLine = chunk.at(-1) !== '\n' && chunk.at(-1) !== 0x0a;
      return write.call(stream, chunk, ...rest);
    };
    return () => {
      stream.write = write;
    };
  }

  #draw(): void {
    if (this.#isMidLine) return;
    // A line that wrapped could not be erased. Two columns stay free for the terminal's own "^C".
    const share = Math.floor((process.stderr.columns || 80) / this.#sources.size) - 3;
    const line = [...this.#sources].map((describe) => describe(Math.max(share, 0))).join(' | ');
    this.#write?.(`\r${line}\x1b[K`);
    this.#isShown = true;
  }
}

export const liveLine = new LiveLine();
