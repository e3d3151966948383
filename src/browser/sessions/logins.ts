import type { FetchError } from '../../core/errors.js';
import { HttpResponse, noAnswer } from '../../core/response.js';
import type { Session } from '../../http/sessions/sessions.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { Job } from '../job.js';
import { LogoutLinks } from './logout-links.js';

/** A wrong password is not tried so often that it locks the account. */
const MOST_FAILED_LOGINS = 3;

/** Gives why it failed, if it did. */
type LogIn = () => Promise<FetchError | undefined>;

interface Outcome {
  response: HttpResponse;
  /** Set when the login failed, or the response looks logged out. */
  problem: FetchError | undefined;
}

interface LoginState {
  latest?: Promise<FetchError | undefined>;
  /** Ends when the request that asked for the latest login has had its turn, which it gets alone. */
  firstTurn?: Promise<unknown>;
  failuresInARow: number;
  /** Whether any response has shown the latest login to work. */
  hasWorked: boolean;
  logoutLinks: LogoutLinks;
  /** The latest page that came logged in and is safe to ask for again. */
  witness?: { url: string; fetch(): Promise<HttpResponse> };
}

/** Logs each session in once for all of its requests, and again when it turns out to be logged out. */
export class Logins {
  readonly #states = new Map<Session, LoginState>();

  /** With `mayWait`, cookies of an earlier run get their chance first: an unchanged page needs no browser. */
  async fetch(
    { url, session, options }: Job,
    attempt: () => Promise<HttpResponse>,
    logIn: LogIn,
    mayWait: boolean,
  ): Promise<HttpResponse> {
    const { signal, method = 'GET', actions = [], context } = options;
    const { login, isLoggedOut, storageState } = session.options;
    const state = this.#states.get(session) ?? { failuresInARow: 0, hasWorked: false, logoutLinks: new LogoutLinks() };
    this.#states.set(session, state);
    // Only a crawl follows links that nobody has looked at.
    const links = context && state.logoutLinks;
    const refuseLogout = (): Outcome | undefined => {
      if (!links?.includes(url)) return undefined;
      const reason = `${url} is not followed, as it logs session "${session.name}" out.`;
      return { response: noAnswer(url, 'refused', reason), problem: undefined };
    };
    const startsLoggedIn = storageState !== undefined && isLoggedOut !== undefined;
    if (login && !state.latest && !startsLoggedIn) {
      const unchanged = mayWait ? await attempt() : undefined;
      if (unchanged?.status === 304) return unchanged;
      state.latest ??= this.#logIn(state, logIn);
    }
    const tryAfter = async (used: LoginState['latest']): Promise<Outcome> => {
      const failure = await used;
      if (failure) return { response: new HttpResponse({ url, status: 0, error: failure }), problem: failure };
      const refusal = refuseLogout();
      if (refusal) return refusal;
      links?.noteSent(url);
      const response = await attempt();
      const problem = await loggedOutError(session, response);
      if (problem) {
        links?.noteSessionLost();
        return refuseLogout() ?? { response: response.with({ error: problem }), problem };
      }
      state.hasWorked ||= state.latest === used && response.isSuccess;
      if (links && response.isSuccess && method === 'GET' && actions.length === 0)
        state.witness = { url, fetch: attempt };
      return { response, problem };
    };
    const tryAlone = async (): Promise<Outcome> => {
      const outcome = await tryAfter(state.latest);
      if (!links || !outcome.problem || (await state.latest)) return outcome;
      await this.#learnIfLogout(url, session, state, logIn);
      return refuseLogout() ?? outcome;
    };
    for (;;) {
      while (state.firstTurn) await state.firstTurn;
      const used = state.latest;
      const { response, problem } = await tryAfter(used);
      if (!problem || !login || problem.cause !== undefined || signal?.aborted) return response;
      if (state.latest !== used) continue;
      // A login that was cancelled with another request says nothing about the password.
      if (problem.kind === 'aborted') state.failuresInARow--;
      if (!state.hasWorked && state.failuresInARow >= MOST_FAILED_LOGINS) return response;
      // Nobody else can use up this login first, so a page that still looks logged out will not be mended by another.
      state.latest = this.#logIn(state, logIn);
      const turn = tryAlone().finally(() => {
        state.firstTurn = undefined;
      });
      state.firstTurn = turn.catch(ignoreFailure);
      return (await turn).response;
    }
  }

  forget(): void {
    this.#states.clear();
  }

  /**
   * For a page that looked logged out straight after a login. It may only be closed to this account, so it counts as a
   * logout if a page that worked before does not work after it, and works again after another login.
   */
  async #learnIfLogout(url: string, session: Session, state: LoginState, logIn: LogIn): Promise<void> {
    const { witness } = state;
    if (!witness || witness.url === url || state.logoutLinks.includes(witness.url)) return;
    if (!(await loggedOutError(session, await witness.fetch()))) return;
    if (state.failuresInARow >= MOST_FAILED_LOGINS) return;
    state.latest = this.#logIn(state, logIn);
    const response = (await state.latest) ? undefined : await witness.fetch();
    state.hasWorked = response?.isSuccess === true && !(await loggedOutError(session, response));
    if (state.hasWorked) state.logoutLinks.add(url, witness.url);
  }

  /** A login that nothing shows to have worked counts as failed. */
  #logIn(state: LoginState, logIn: LogIn): Promise<FetchError | undefined> {
    state.failuresInARow = state.hasWorked ? 1 : state.failuresInARow + 1;
    state.hasWorked = false;
    return logIn();
  }
}

async function loggedOutError(session: Session, response: HttpResponse): Promise<FetchError | undefined> {
  // A redirect to the login page may have been refused by robots.txt, and a wait for members' content times out.
  const hasSomethingToShow = response.status === 0 ? response.error?.kind === 'refused' : response.status !== 304;
  const advice = session.options.login ? ', even after its login ran.' : ', and has no "login".';
  return hasSomethingToShow ? session.logoutError(response.with({ observer: undefined }), advice) : undefined;
}
