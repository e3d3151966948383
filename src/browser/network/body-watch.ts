import { ignoreFailure } from '../chromium/timeout.js';
import type { Traffic } from './traffic.js';

/** Hearing of every chunk is costly, so only a document that is still arriving after this long is counted. */
const UNWATCHED_MS = 500;

/** Calls `onExcess` when a document with no stated length runs past the limit. Gives the call that ends the watch. */
export function watchBodySize(traffic: Traffic, limit: number, onExcess: () => void): () => void {
  const { session } = traffic.visit.tab;
  let documentId: string | undefined;
  let received = 0;
  let isCounting = false;
  const count = ({ requestId, dataLength }: { requestId: string; dataLength: number }): void => {
    if (requestId === documentId) received += dataLength;
    if (received > limit) onExcess();
  };
  const timer = setTimeout(() => {
    if (traffic.document?.endedAt !== undefined) return;
    isCounting = true;
    session.on('Network.dataReceived', count);
    session.send('Page.getFrameTree').then(({ frameTree }) => {
      documentId = frameTree.frame.loaderId;
    }, ignoreFailure);
    session.send('Network.enable', { maxTotalBufferSize: 0 }).catch(ignoreFailure);
  }, UNWATCHED_MS);
  return () => {
    clearTimeout(timer);
    if (!isCounting) return;
    session.off('Network.dataReceived', count);
    session.send('Network.disable').catch(ignoreFailure);
  };
}
