import { applyChanges } from '../../../storage/redis/redis-store.js';
import { memberScript } from './prelude.js';

/**
 * Marks entries seen and puts them in the outbox, stores changes, counts, and ends a lease. Each entry's fate is its
 * job's id, 'held', 'seen' or 'full'. A page that another worker has already committed is not counted or followed again.
 */
export const commit = memberScript(`
local function isSeen(name) return name and get('seen:' .. name) end
local function markSeen(name) if name then set('seen:' .. name, true) end end
local isRepeat = call.job and not get('job:' .. call.job)
local fates, outbox, made = {}, {}, { requestsScheduled = 0, requestsFiltered = call.known, requestsDropped = 0 }
if not isRepeat then
  for index, entry in ipairs(call.entries) do
    local counter = 'requestsScheduled'
    if isSeen(entry.seenAs) or isSeen(entry.page) then
      fates[index], counter = 'seen', 'requestsFiltered'
      markSeen(entry.seenAs)
    elseif call.maxRequests and crawl.scheduled >= call.maxRequests and not entry.isRepeat then
      fates[index], counter = 'full', 'requestsDropped'
    else
      crawl.scheduled, crawl.open = crawl.scheduled + 1, crawl.open + 1
      -- Ids sort by arrival, which is how Redis breaks ties.
      local id = string.format('%011.0f-%s', crawl.scheduled, string.sub(redis.sha1hex(entry.job), 1, 8))
      local posting = '["' .. id .. '",' .. entry.job .. ']'
      for _, name in ipairs({ 'key', 'seenAs', 'page' }) do markSeen(entry[name]) end
      set('job:' .. id, true)
      if entry.level > crawl.level then
        fates[index], crawl.held = 'held', crawl.held + 1
        rc('ZADD', key('held'), entry.level, posting)
      else
        fates[index], crawl.level = id, entry.level
        table.insert(outbox, id)
        table.insert(outbox, posting)
      end
    end
    made[counter] = made[counter] + 1
  end
  setFields(key('outbox:' .. me), outbox)
  if call.isRereading then made.requestsFiltered = 0 end
  for counter, amount in pairs(made) do if amount == 0 then made[counter] = nil end end
  count(made)
  count(call.tally)
end
${applyChanges(2)}
if call.token then
  if not isRepeat then crawl.open = crawl.open - 1 end
  set('job:' .. call.job, false)
  release(worker, call.token)
end
if call.token and isDry() then tellAll()
elseif (call.token and crawl.parked > 0) or (crawl.held > 0 and crawl.held == crawl.open) then wakeOne() end
return { isRepeat = isRepeat, fates = fates[1] and fates, totals = crawl.totals }`);

/** The jobs have reached BullMQ. */
export const posted = memberScript(`
rc('HDEL', key(call.box .. ':' .. me), unpack(call.ids))
noteArrival()`);

/** Ends a lease whose job has gone back to BullMQ. */
export const giveBack = memberScript(`
count(call.tally)
release(worker, call.token)
if call.retryAt then rc('ZADD', key('retries'), call.retryAt, call.token) end
noteArrival()`);

export const claimPage = memberScript(`
if not get(call.page) then
  set(call.page, true)
  set(call.claim, true)
end
return { isMine = get(call.claim) }`);

export const room = memberScript(`
if hasRoom() then return { hasRoom = true } end
crawl.hungry = me`);
