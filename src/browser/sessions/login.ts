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

/** Logs one session in once for all of its requests, and again when it turns out to be logged out. */
export class Login {
  readonly #session: Session;
  readonly #logoutLinks = new LogoutLinks();
  #latest: ReturnType<LogIn> | undefined;
  /** Ends when the request that asked for the latest login has had its turn, which it gets alone. */
  #firstTurn: Promise<unknown> | undefined;
  #failuresInARow = 0;
  /** Whether any response has shown the latest login to work. */
  #hasWorked = false;
  /** The latest page that came logged in and is safe to ask for again. */
  #witness: { url: string; fetch(): Promise<HttpResponse> } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Makes an `attempt` at a job once the session is logged in. */
  async fetch({ url, options }: Job, attempt: () => Promise<HttpResponse>, logIn: LogIn): Promise<HttpResponse> {
    const session = this.#session;
    const { signal, method = 'GET', actions = [], context } = options;
    const { login, isLoggedOut, storageState } = session.options;
    // Only a crawl follows links that nobody has looked at.
    const links = context && this.#logoutLinks;
    const refuseLogout = (): Outcome | undefined => {
      if (!links?.includes(url)) return undefined;
      const reason = `${url} is not followed, as it logs session "${session.name}" out.`;
      return { response: noAnswer(url, 'refused', reason), problem: undefined };
    };
    const startsLoggedIn = storageState !== undefined && isLoggedOut !== undefined;
    if (login && !this.#latest && !startsLoggedIn) {
      // The cookies of an earlier run get their chance first, as an unchanged page needs no browser.
      const unchanged = context?.revalidating ? await attempt() : undefined;
      if (unchanged?.status === 304) return unchanged;
      this.#latest ??= this.#logIn(logIn);
    }
    const tryAfter = async (used: ReturnType<LogIn> | undefined): Promise<Outcome> => {
      const failure = await used;
      if (failure) return { response: new HttpResponse({ url, status: 0, error: failure }), problem: failure };
      const refusal = refuseLogout();
      if (refusal) return refusal;
      links?.noteSent(url);
      const response = await attempt();
      const problem = await this.#logoutError(response);
      if (problem) {
        links?.noteSessionLost();
        return refuseLogout() ?? { response: response.with({ error: problem }), problem };
      }
      this.#hasWorked ||= this.#latest === used && response.isSuccess;
      if (links && response.isSuccess && method === 'GET' && actions.length === 0)
        this.#witness = { url, fetch: attempt };
      return { response, problem };
    };
    const tryAlone = async (): Promise<Outcome> => {
      const outcome = await tryAfter(this.#latest);
      if (!links || !outcome.problem || (await this.#latest)) return outcome;
      await this.#learnIfLogout(url, logIn);
      return refuseLogout() ?? outcome;
    };
    for (;;) {
      while (this.#firstTurn) await this.#firstTurn;
      const used = this.#latest;
      const { response, problem } = await tryAfter(used);
      if (!problem || !login || problem.cause !== undefined || signal?.aborted) return response;
      if (this.#latest !== used) continue;
      // A login that was cancelled with another request says nothing about the password.
      if (problem.kind === 'aborted') this.#failuresInARow--;
      if (!this.#hasWorked && this.#failuresInARow >= MOST_FAILED_LOGINS) return response;
      // This request goes first and alone. If it still looks logged out, no other can have ended the new session, and
      // logging in again would not help.
      this.#latest = this.#logIn(logIn);
      const turn = tryAlone().finally(() => {
        this.#firstTurn = undefined;
      });
      this.#firstTurn = turn.catch(ignoreFailure);
      return (await turn).response;
    }
  }

  /**
   * For a page that looked logged out straight after a login. It may only be closed to this account, so it counts as a
   * logout if a page that worked before does not work after it, and works again after another login.
   */
  async #learnIfLogout(url: string, logIn: LogIn): Promise<void> {
    const witness = this.#witness;
    if (!witness || witness.url === url || this.#logoutLinks.includes(witness.url)) return;
    if (!(await this.#logoutError(await witness.fetch()))) return;
    if (this.#failuresInARow >= MOST_FAILED_LOGINS) return;
    this.#latest = this.#logIn(logIn);
    const response = (await this.#latest) ? undefined : await witness.fetch();
    this.#hasWorked = response?.isSuccess === true && !(await this.#logoutError(response));
    if (this.#hasWorked) this.#logoutLinks.add(url, witness.url);
  }

  /** A login that nothing shows to have worked counts as failed. */
  #logIn(logIn: LogIn): Promise<FetchError | undefined> {
    this.#failuresInARow = this.#hasWorked ? 1 : this.#failuresInARow + 1;
    this.#hasWorked = false;
    return logIn();
  }

  async #logoutError(response: HttpResponse): Promise<FetchError | undefined> {
    // A redirect to the login page may have been refused by robots.txt, and a wait for members' content times out.
    const hasSomethingToShow = response.status === 0 ? response.error?.kind === 'refused' : response.status !== 304;
    const advice = this.#session.options.login ? ', even after its login ran.' : ', and has no "login".';
    return hasSomethingToShow ? this.#session.logoutError(response.with({ observer: undefined }), advice) : undefined;
  }
}
