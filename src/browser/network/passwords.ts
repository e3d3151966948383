import type { ProxySettings } from '../../http/sessions/identity.js';
import type { SiteCredentials } from '../../http/sessions/site-credentials.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { Line } from './frame-sessions.js';

/** What a context has to say when it is asked for a password. */
export interface Passwords {
  proxy: ProxySettings | undefined;
  sites: SiteCredentials | undefined;
}

export function hasPasswords({ proxy, sites }: Passwords): boolean {
  return proxy?.username !== undefined || sites !== undefined;
}

/** The proxy and the sites each get only their own, once a request: a second challenge means that it is wrong. */
export function answerChallenges(session: Line, { proxy, sites }: Passwords): void {
  const answered = new Set<string>();
  session.on('Fetch.authRequired', ({ requestId, authChallenge: { source, origin } }) => {
    const { username, password } = (source === 'Proxy' ? proxy : sites?.for(origin)) ?? {};
    const challenge = `${requestId} ${source}`;
    const authChallengeResponse =
      username !== undefined && !answered.has(challenge)
        ? ({ response: 'ProvideCredentials', username, password } as const)
        : ({ response: 'CancelAuth' } as const);
    answered.add(challenge);
    session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }).catch(ignoreFailure);
  });
}
