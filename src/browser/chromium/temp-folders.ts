import { spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';

/** A killed process cannot tidy up, so a shell waits for its pipe to close and then removes the browser's folders. */
export class TempFolders {
  readonly #folder: string;
  readonly #pipe: Socket | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    if (process.platform === 'win32') return;
    // The browser writes to its profile as it exits, so the folders go twice.
    const script =
      'while IFS= read -r f; do [ -z "$f" ] && exit; set -- "$@" "$f"; done; rm -rf -- "$@"; sleep 1; rm -rf -- "$@"';
    const shell = spawn('/bin/sh', ['-c', script, 'reprise-cleanup', folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    shell.on('error', () => {}).unref();
    this.#pipe = (shell.stdin as Socket).on('error', () => {}).unref();
  }

  add(folder: string | undefined): void {
    if (folder) this.#pipe?.write(`${folder}\n`);
  }

  /** An empty line dismisses the shell. */
  async cleanUp(): Promise<void> {
    this.#pipe?.end('\n');
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
