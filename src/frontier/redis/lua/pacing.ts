import { memberScript } from './prelude.js';

/**
 * The rules of HostPacing, for all workers at once. The first call books a turn. Later ones, which bring the booking,
 * check it against the last real send, so that a late worker cannot bring two sends together.
 */
export const turn = memberScript(`
local host, crawl = hostPacing(call.host), crawlPacing()
local at = call.booked and math.max(call.booked, host.nextSend, crawl.nextSend) or math.max(host.freeTurn, crawl.freeTurn)
if host.closedUntil or (call.maxWait and at - now > call.maxWait) then
  rc('HSET', host.key, 'lastLease', host.freeTurn - host.delay)
  rc('HSET', crawl.key, 'lastLease', crawl.freeTurn - crawl.delay)
  reckon(call.host)
  return { refused = true }
end
if at <= now then
  rc('HSET', host.key, 'lastSend', now)
  if crawl.delay > 0 then rc('HSET', crawl.key, 'lastSend', now) end
  return { isSpaced = host.delay + crawl.delay > 0 }
end
if not call.booked then
  raise(host.key, 'promised', host.freeTurn)
  raise(host.key, 'lastLease', host.freeTurn)
  if host.freeTurn <= crawl.freeTurn then
    raise(crawl.key, 'promised', at)
    raise(crawl.key, 'lastLease', at)
  end
  reckon(call.host)
end
return { booked = at, wait = at - now }`);

/** The worker has heard that its turn has come, which may be well after Redis said so. */
export const sent = memberScript(`
raise(key('host:' .. call.host), 'lastSend', now)
raise(key('crawl'), 'lastSend', now)`);

export const pace = memberScript(`
local host = key('host:' .. call.host)
if call.delay then rc('HSET', host, 'delay', call.delay) end
if call.pausedFor then raise(host, 'paused', now + call.pausedFor) end
if call.closedFor then
  raise(host, 'closed', now + call.closedFor)
  raise(host, 'closedUntil', call.closedUntil)
end
reckon(call.host)
if call.pausedFor or call.closedFor then tellAll() elseif rc('ZSCORE', key('due'), call.host) then wakeOne() end`);
