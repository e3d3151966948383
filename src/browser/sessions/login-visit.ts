import type { Page } from 'playwright';
import { FetchError, messageOf } from '../../core/errors.js';
import type { OriginStorage } from '../../http/sessions/storage-state.js';
import { Deadline } from '../../http/transport/deadline.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { Job } from '../job.js';
import { Traffic } from '../network/traffic.js';
import type { VisitSetup } from '../page/tab-visit.js';
import type { Slot } from '../pool/slot.js';
import { Settler } from '../settle/settler.js';

/** Runs a session's `login` in a context of its own, and hands the session the cookies and storage that it left. */
export async function visitToLogIn(setup: VisitSetup, job: Job, slot: Slot): Promise<void> {
  const deadline = new Deadline(job.timeout, job.options.signal);
  slot.onCrash = (error) => deadline.stop(error);
  try {
    await deadline.race(logIn(setup, job, slot));
  } catch (cause) {
    if (cause instanceof FetchError && (cause.kind === 'crash' || cause.kind === 'aborted')) throw cause;
    const problem = deadline.error
      ? `it did not finish within ${job.timeout / 1000} s ("timeout").`
      : messageOf(cause).split('\n')[0];
    throw new FetchError('login', `The login of session "${job.session.name}" failed: ${problem}`);
  } finally {
    deadline.release();
  }
}

async function logIn(setup: VisitSetup, { session, options, ...given }: Job, slot: Slot): Promise<void> {
  const tab = await slot.tab();
  const login = (page: Page): unknown => session.options.login?.(page);
  // The request's own headers are for its page, not for the login form.
  const job = { ...given, session, actions: [login], options: { context: { ...options.context, record: false } } };
  const handlers = { allowsHop: async () => true, onError: ignoreFailure };
  const traffic = new Traffic({ ...setup, ...handlers, job, slot, tab, loadsDocument: false });
  tab.traffic = traffic;
  await tab.interceptor.begin(traffic);
  await slot.cookies.push();
  await login(slot.lend(tab));
  const isOnSite = tab.page.url().startsWith('http');
  // The last click may only have begun the request that logs in.
  if (isOnSite) await new Settler(traffic, { revealsLazyContent: false }).settle();
  const own = isOnSite ? await sessionStorageOf(tab.page) : undefined;
  const origins: OriginStorage[] = (await slot.context.storageState({ indexedDB: true })).origins;
  await slot.cookies.pull();
  const others = origins.filter(({ origin }) => origin !== own?.origin);
  session.origins = own
    ? [...others, { localStorage: [], ...origins.find(({ origin }) => origin === own.origin), ...own }]
    : others;
}

function sessionStorageOf(page: Page): Promise<Pick<OriginStorage, 'origin' | 'sessionStorage'>> {
  return page.evaluate(() => ({
    origin: location.origin,
    sessionStorage: Object.entries(sessionStorage).map(([name, value]) => ({ name, value: String(value) })),
  }));
}
