import type { FetchOptions } from '../../core/contracts/client.js';
import { type Dependency, type Doubt, validatorsOf } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import { hasConditionalHeaders } from '../../core/headers.js';
import type { HttpResponse } from '../../core/response.js';
import { decodeText } from '../../extract/index.js';
import { partsOf } from '../audit/document-parts.js';
import type { Proof } from '../records/records.js';

export function noProof(problem: string, details: Partial<Doubt> = {}): Proof {
  return { kind: 'none', doubts: [{ cause: '', problem, ...details }] };
}

function isRevalidatable({ method = 'GET', headers }: FetchOptions): boolean {
  return (method === 'GET' || method === 'HEAD') && !hasConditionalHeaders(headers);
}

/** What would show, next run, that this response still holds. */
export function proofOf(sent: FetchOptions, response: HttpResponse): Proof {
  if (!isRevalidatable(sent)) return noProof('only a GET or HEAD without conditional headers can be skipped');
  const { evidence } = response.renderReport;
  if (evidence?.doubts.length) return { kind: 'none', doubts: evidence.doubts };
  if (evidence) {
    const { dependencies, bodies, shortcut } = evidence;
    const isOrderFree = !('set-cookie' in response.headers) && dependencies[0]?.url === dependencies[0]?.finalUrl;
    // Only a client that takes shortcuts is given a notebook.
    const document = sent.context?.notebook && bodies?.get(dependencies[0] as Dependency);
    const parts = document && partsOf(decodeText(document, response.headers['content-type']));
    return { kind: 'rendered', dependencies, isOrderFree, ...(parts && { parts }), ...(shortcut && { shortcut }) };
  }
  if (response.rendered) {
    return noProof('its client did not note what it loaded', {
      cause: 'The client',
      remedy: 'Pass the options of fetch() on to BrowserClient.',
    });
  }
  const validators = validatorsOf(response.headers);
  if (!validators.etag && !validators.lastModified) return noProof('it has no ETag or usable Last-Modified');
  // Not through `body`, which would count as the callback reading it.
  return { kind: 'plain', finalUrl: response.url, ...validators, hash: digest(response.toInit().body ?? '') };
}

/** Whether a full answer to a conditional request is the stored page all the same, as Apache with gzip gives. */
export function isSameAnswer(proof: Proof & { kind: 'plain' }, response: HttpResponse): boolean {
  if (!response.isSuccess || response.rendered || !proof.etag || response.headers.etag !== proof.etag) return false;
  return digest(response.toInit().body ?? '') === proof.hash;
}
