import type { Client } from '../core/contracts/client.js';
import { type Download, deferUntilTurn, type Step, type Visit } from '../core/contracts/download.js';
import type { Logger } from '../core/contracts/logger.js';
import { HopWatch } from '../core/hop-watch.js';
import { fetchSafely } from '../core/safe-fetch.js';

/** The end of the download chain: asks the client, at the host's turn. */
export function clientStep(client: Client, logger: Logger): Step {
  const takesItsOwnTurn = client.crawlCapabilities !== undefined;
  return async (visit: Visit): Promise<Download> => {
    let turn: Promise<boolean> | undefined;
    const takeTurn = (): Promise<boolean> => {
      turn ??= visit.takeTurn();
      return turn;
    };
    if (!takesItsOwnTurn && !(await takeTurn())) return deferUntilTurn(visit);
    const hops = new HopWatch(visit.hopGuards);
    const offerTrace = (keep: () => Promise<void>): void => {
      visit.keepTrace = keep;
    };
    const context = { ...visit.options.context, takeTurn, allowsHop: hops.allows, offerTrace };
    const response = await fetchSafely(client, visit.request.url, { ...visit.options, context });
    if (visit.signal.aborted || (await turn) === false) return deferUntilTurn(visit);
    const stopped = hops.verdictOn(response);
    if (stopped) return stopped;

    if (response.status > 0) {
      visit.count('requestsMade');
      visit.count(`statusCounts.${response.status}`);
    }
    if (response.rendered) visit.count('pagesRendered');
    if (!response.settled) visit.count('pagesUnsettled');
    logger.debug({ url: visit.request.url, status: response.status }, `Fetched ${visit.request.url}`);
    return { kind: 'response', response };
  };
}
