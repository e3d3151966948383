import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Download, Page } from 'playwright';
import type { DownloadedFile } from '../../core/actions.js';
import { FetchError } from '../../core/errors.js';
import { failureOf, HttpResponse } from '../../core/response.js';
import { tooLarge } from '../../http/transport/body-reader.js';
import { nameOfFile, safeName } from '../../util/file-name.js';
import { ignoreFailure } from '../chromium/timeout.js';
import { headersOf, type Paused, startDownload } from '../network/paused-response.js';
import type { Tab } from '../pool/tab.js';

/** Gives the file that a click makes the page, or a popup of it, hand over. The visit's deadline bounds the wait. */
export async function fileFrom(tab: Tab, click: () => Promise<void>, maxBodySize: number): Promise<DownloadedFile> {
  const { page, session, interceptor } = tab;
  const pages: Page[] = [];
  const downloads: Download[] = [];
  const news = new EventEmitter();
  const onDownload = (download: Download): void => void news.emit('file', download, downloads.push(download));
  const listenTo = (source: Page): void => void pages.push(source.on('download', onDownload));
  let isTooLarge = false;
  const onProgress = ({ totalBytes, receivedBytes }: { totalBytes: number; receivedBytes: number }): void => {
    isTooLarge ||= Math.max(totalBytes, receivedBytes) > maxBodySize;
    if (isTooLarge) for (const download of downloads) download.cancel().catch(ignoreFailure);
  };

  listenTo(page);
  page.on('popup', listenTo);
  session.on('Page.downloadProgress', onProgress);
  // The browser would show some files, such as a text or a PDF, in the page's place.
  interceptor.fileTaker = {
    maxBodySize,
    take: (response) => news.emit('file', response),
    download: (paused) => startDownload(session, paused),
  };
  tab.awaitsDownload = true;
  try {
    // It takes effect at once, but is not answered while a navigation is under way.
    session.send('Page.enable').catch(ignoreFailure);
    const [[file]] = await Promise.all([once(news, 'file'), click()]);
    if (!downloads.includes(file)) return fileOfResponse(file);
    const failure = await (file as Download).failure();
    if (isTooLarge) throw tooLarge(maxBodySize);
    if (failure) throw new FetchError('network', `The download broke off (${failure}).`);
    return await readDownload(file, maxBodySize);
  } finally {
    interceptor.fileTaker = undefined;
    tab.awaitsDownload = false;
    session.off('Page.downloadProgress', onProgress);
    session.send('Page.disable').catch(ignoreFailure);
    page.off('popup', listenTo);
    for (const source of pages) source.off('download', onDownload);
    for (const download of downloads) discard(download).catch(ignoreFailure);
  }
}

/** The response to a navigation that has met a file. Undefined when the browser does not hand it over. */
export async function downloadAnswer(tab: Tab, paused: Paused, limit: number): Promise<HttpResponse | undefined> {
  const head = {
    url: paused.request.url,
    status: 200,
    statusText: paused.responseStatusText,
    headers: headersOf(paused),
  };
  try {
    const { body } = await fileFrom(tab, () => startDownload(tab.session, paused), limit);
    return new HttpResponse({ ...head, body });
  } catch (error) {
    return error instanceof FetchError && error.kind === 'too-large' ? new HttpResponse({ ...head, error }) : undefined;
  }
}

function fileOfResponse(response: HttpResponse): DownloadedFile {
  if (!response.isSuccess) throw response.error ?? new Error(failureOf(response));
  return {
    name: nameOfFile(response.url, response.headers['content-disposition'], response.headers['content-type']),
    body: response.body,
  };
}

async function readDownload(download: Download, maxBodySize: number): Promise<DownloadedFile> {
  // Over CDP, Playwright looks on this disk for what the browser saved on its own, and reads a missing file as empty.
  const path = await download.path().catch(ignoreFailure);
  if (path && !existsSync(path)) {
    const advice = 'Connect with "ws", or fetch the file by its URL.';
    throw new FetchError('invalid', `The browser saved the download on a disk of its own. ${advice}`);
  }
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of await download.createReadStream()) {
    size += piece.length;
    if (size > maxBodySize) throw tooLarge(maxBodySize);
    pieces.push(piece);
  }
  return { name: safeName(download.suggestedFilename()), body: Buffer.concat(pieces) };
}

export async function discard(download: Download): Promise<void> {
  await download.cancel();
  await download.delete();
}
