import { FetchError, messageOf } from '../core/errors.js';
import { HttpResponse } from '../core/response.js';
import type { Session } from '../http/sessions.js';

/** A wrong password is not tried so often that it locks the account. */
const MOST_FAILED_LOGINS = 3;
/** A fresh login can expire before a waiting request has had its turn. */
const MOST_RENEWALS_FOR_ONE_REQUEST = 3;

/** Gives why it failed, if it did. */
type LogIn = () => Promise<FetchError | undefined>;

interface LoginState {
  latest: Promise<FetchError | undefined> | undefined;
  failuresInARow: number;
  /** Whether any response has shown the latest login to work. */
  hasWorked: boolean;
}

/** Logs each session in once for all of its requests, and again when it turns out to be logged out. */
export class Logins {
  readonly #states = new Map<Session, LoginState>();

  /** With `mayWait`, cookies of an earlier run get their chance first: an unchanged page needs no browser. */
  async fetch(
    url: string,
    session: Session,
    attempt: () => Promise<HttpResponse>,
    logIn: LogIn,
    mayWait: boolean,
  ): Promise<HttpResponse> {
    const { login, isLoggedOut, storageState } = session.options;
    const state = this.#states.get(session) ?? { latest: undefined, failuresInARow: 0, hasWorked: false };
    this.#states.set(session, state);
    const startsLoggedIn = storageState !== undefined && isLoggedOut !== undefined;
    if (login && !state.latest && !startsLoggedIn) {
      const unchanged = mayWait ? await attempt() : undefined;
      if (unchanged?.status === 304) return unchanged;
      state.latest ??= this.#logIn(state, logIn);
    }
    for (let renewals = 0; ; renewals++) {
      const used = state.latest;
      const failure = await used;
      const response = failure ? new HttpResponse({ url, status: 0, error: failure }) : await attempt();
      const problem = failure ?? (await loggedOutError(session, response));
      if (!problem) state.hasWorked ||= state.latest === used && response.isSuccess;
      if (!problem) return response;
      // A page that looks logged out straight after a login of its own will not be mended by another.
      const isUnproven = state.latest === used && !state.hasWorked;
      const isHopeless = isUnproven && (state.failuresInARow >= MOST_FAILED_LOGINS || renewals > 0);
      const isSpent =
        renewals >= MOST_RENEWALS_FOR_ONE_REQUEST || problem.kind === 'aborted' || problem.cause !== undefined;
      if (!login || isHopeless || isSpent) return response.with({ error: problem });
      if (state.latest === used) state.latest = this.#logIn(state, logIn);
    }
  }

  forget(): void {
    this.#states.clear();
  }

  /** A login that nothing shows to have worked counts as failed. */
  #logIn(state: LoginState, logIn: LogIn): Promise<FetchError | undefined> {
    state.failuresInARow = state.hasWorked ? 1 : state.failuresInARow + 1;
    state.hasWorked = false;
    return logIn();
  }
}

async function loggedOutError({ name, options }: Session, response: HttpResponse): Promise<FetchError | undefined> {
  // A redirect to the login page may have been refused by robots.txt, and a wait for members' content times out.
  const hasSomethingToShow = response.status === 0 ? response.error?.kind === 'refused' : response.status !== 304;
  try {
    if (!hasSomethingToShow || !(await options.isLoggedOut?.(response.with({ observer: undefined })))) return undefined;
  } catch (cause) {
    return new FetchError('login', `"isLoggedOut" of session "${name}" threw: ${messageOf(cause)}`, { cause });
  }
  const remedy = options.login ? 'even after its login ran' : 'and has no "login"';
  return new FetchError('login', `Session "${name}" is logged out, ${remedy}.`);
}
