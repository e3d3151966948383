import { memberScript } from './prelude.js';

/**
 * The rules of HostPacing, for all workers at once. The first call books a turn. Later ones, which bring the booking,
 * check it against the last real send, so that a late worker cannot bring two sends together.
 */
export const turn = memberScript(`
local host = hostOf(call.host)
if host.delay + host.paused + host.closed + crawl.delay == 0 then return mark(host, 'lastSend') end

local function freeTurn(pacing) return math.max(now(), after(pacing, math.max(pacing.lastSend, pacing.promised))) end
local hostTurn, crawlTurn = freeTurn(host), freeTurn(crawl)
local at = math.max(hostTurn, crawlTurn)
if call.booked then at = math.max(call.booked, after(host, host.lastSend), after(crawl, crawl.lastSend)) end
if host.closed > 0 or (call.maxWait and at - now() > call.maxWait) then
  host.lastLease, crawl.lastLease = hostTurn - host.delay, crawlTurn - crawl.delay
  reckon(call.host)
  return { refused = true }
end
if at <= now() then
  host.lastSend, crawl.lastSend = now(), now()
  return { isSpaced = host.delay + crawl.delay > 0 }
end
if not call.booked then
  raise(host, 'promised', hostTurn)
  raise(host, 'lastLease', hostTurn)
  if hostTurn <= crawlTurn then
    raise(crawl, 'promised', at)
    raise(crawl, 'lastLease', at)
  end
  reckon(call.host)
end
return { booked = at, wait = at - now() }`);

/** The worker has heard that its turn has come, which may be well after Redis said so. */
export const sent = memberScript(`
raise(hostOf(call.host), 'lastSend', now())
raise(crawl, 'lastSend', now())`);

export const pace = memberScript(`
local host = hostOf(call.host)
if call.delay then
  host.delay = call.delay
  for _, event in ipairs({ 'lastLease', 'lastSend' }) do if host[event] == UNTIMED then mark(host, event) end end
end
if call.pausedFor then raise(host, 'paused', now() + call.pausedFor) end
if call.closedFor then
  raise(host, 'closed', now() + call.closedFor)
  raise(host, 'closedUntil', call.closedUntil)
end
reckon(call.host)
if call.pausedFor or call.closedFor then tellAll() elseif host.parked > 0 then wakeOne() end`);

export const closure = memberScript(`
local host = hostOf(call.host)
return { closedUntil = host.closed > 0 and host.closedUntil or nil }`);
