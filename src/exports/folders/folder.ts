import { randomUUID } from 'node:crypto';
import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '../../core/errors.js';
import { isJson } from '../files/io.js';

/** Format 1 did not name the crawl that wrote a file. Its entries are read as they are. */
const VERSION = 2;
const DRAFT = 'draft-';

/** Holds the list of a pipeline's files, and its drafts. */
export function hiddenFolder(role: 'markdown' | 'files'): string {
  return `.reprise-${role}`;
}

function staysWithin(path: unknown): boolean {
  return typeof path === 'string' && path.split(/[/\\]/).every((name) => /^[^.:][^:]*$/.test(name));
}

/**
 * A folder that a pipeline shares with the user's own files. A hidden journal says which files are ours, by URL. It is
 * a header and then a line for each change, so that it outlives a kill and the workers of one crawl can all add to it.
 */
export class Folder<Listed extends { path: string }, Header extends object = object> {
  readonly path: string;
  header: Partial<Header> = {};
  readonly #entries = new Map<string, Listed>();
  readonly #hidden: string;
  readonly #journal: string;
  /** Other workers may be using the folder, or it is closed. */
  #isShared: boolean;

  constructor(path: string, role: 'markdown' | 'files', isShared: boolean) {
    this.path = path;
    this.#hidden = join(path, hiddenFolder(role));
    this.#journal = join(this.#hidden, 'journal');
    mkdirSync(this.#hidden, { recursive: true });
    accessSync(path, constants.W_OK);
    this.#isShared = isShared;
    this.#read();
  }

  get entries(): ReadonlyMap<string, Listed> {
    return this.#entries;
  }

  /** `undefined` forgets the URL. */
  record(url: string, entry: Listed | undefined): void {
    if (JSON.stringify(entry) === JSON.stringify(this.#entries.get(url))) return;
    // The line break comes first, so that a line cut short by a kill spoils no other.
    appendFileSync(this.#journal, `\n${JSON.stringify([url, entry])}`);
    this.#set(url, entry);
  }

  hiddenPath(name: string): string {
    return join(this.#hidden, name);
  }

  /** Where to write a file until it is whole. */
  newDraft(): string {
    return this.hiddenPath(DRAFT + randomUUID());
  }

  publish(draft: string, path: string): void {
    const target = join(this.path, path);
    mkdirSync(dirname(target), { recursive: true });
    renameSync(draft, target);
  }

  /** Removes a file, and the folders that it leaves empty. */
  remove(path: string): void {
    rmSync(join(this.path, path), { force: true });
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
      const full = join(this.path, folder);
      if (!existsSync(full) || readdirSync(full).length > 0) return;
      rmdirSync(full);
    }
  }

  /** Shortens the journal and clears the drafts that a kill has left, unless other workers may be using them. */
  close(): void {
    if (this.#isShared) return;
    this.#isShared = true;
    const lines = [{ ...this.header, version: VERSION }, ...this.#entries].map((line) => JSON.stringify(line));
    const draft = this.newDraft();
    writeFileSync(draft, lines.join('\n'), { flush: true });
    renameSync(draft, this.#journal);
    for (const name of readdirSync(this.#hidden)) if (name.startsWith(DRAFT)) rmSync(this.hiddenPath(name));
  }

  #read(): void {
    if (!existsSync(this.#journal)) appendFileSync(this.#journal, `${JSON.stringify({ version: VERSION })}\n`);
    const lines = readFileSync(this.#journal, 'utf8')
      .split('\n')
      .filter(isJson)
      .map((line) => JSON.parse(line));
    const [header = { version: VERSION }] = lines;
    const changes = lines.filter(Array.isArray);
    if (!(header?.version <= VERSION) || changes.some(([, entry]) => entry && !staysWithin(entry.path))) {
      throw new SetupError(`${this.#journal} is damaged or from a newer Reprise. Upgrade, or delete that file.`);
    }
    this.header = header;
    for (const [url, entry] of changes) this.#set(url, entry);
  }

  #set(url: string, entry: Listed | undefined): void {
    if (entry) this.#entries.set(url, entry);
    else this.#entries.delete(url);
  }
}
