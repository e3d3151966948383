import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';

/**
 * Launches a browser that does not keep Node.js running. Playwright ends it when Node.js exits, but does not hand out
 * its process, so that is found among the new children by a switch that means nothing to Chromium.
 */
export async function launchUnreferenced<T>(launch: (marker: string) => Promise<T>): Promise<T> {
  const marker = `--reprise-browser=${randomUUID()}`;
  const children: ChildProcess[] = [];
  const note = (message: unknown): void => void children.push((message as { process: ChildProcess }).process);
  subscribe('child_process', note);
  const launched = await launch(marker).finally(() => unsubscribe('child_process', note));
  const browser = children.find(({ spawnargs }) => spawnargs?.includes(marker));
  browser?.unref();
  for (const pipe of browser?.stdio ?? []) (pipe as Socket | null)?.unref();
  return launched;
}
