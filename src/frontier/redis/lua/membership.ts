import { LIFETIME, memberScript, PRELUDE } from './prelude.js';

/** Joins the crawl that is under way, or begins the one named in `call.crawl`. */
export const join = `${PRELUDE}
local held = rc('HMGET', head, 'id', 'version', 'generation')
local id, generation, discarded = held[1], tonumber(held[3]) or 0, false
if id and held[2] ~= call.version then
  prefix = call.base .. 'crawl:' .. generation .. ':'
  local living = rc('ZCOUNT', key('workers'), now, '+inf')
  if living > 0 then return cjson.encode({ rivals = living }) end
  id, discarded = false, true
end
if not id then
  id, generation = call.crawl, generation + 1
  rc('HSET', head, 'id', id, 'version', call.version, 'generation', generation)
end
prefix = call.base .. 'crawl:' .. generation .. ':'
removeDeadWorkers()
local mine = 1
while (rc('HGET', key('numbers'), mine) or me) ~= me do mine = mine + 1 end
rc('HSET', key('numbers'), mine, me)
rc('ZADD', key('workers'), now + ${LIFETIME}, me)
return cjson.encode({ id = id, generation = generation, number = mine, discarded = discarded, totals = totals() })`;

export const beat = memberScript(`
-- When nobody has been heard from, it was Redis that was away, and everyone gets time to come back.
local lastBeat = tonumber(rc('HGET', key('crawl'), 'beat')) or now
if now - lastBeat > ${LIFETIME / 2} then
  for _, worker in ipairs(rc('ZRANGEBYSCORE', key('workers'), 1, '+inf')) do
    rc('ZADD', key('workers'), now + ${LIFETIME}, worker)
  end
end
rc('HSET', key('crawl'), 'beat', now)
rc('ZADD', key('workers'), now + ${LIFETIME}, me)
removeDeadWorkers()
local adopted = rc('HVALS', key('adopted:' .. me))
return { adopted = adopted[1] and adopted }`);

export const claimRole = memberScript(`
if call.role == 'seeder' and isSeeded() then return { settled = true } end
rc('HSETNX', key('crawl'), call.role, me)
if rc('HGET', key('crawl'), call.role) ~= me then return { totals = totals() } end
rc('HSETNX', key('crawl'), 'first ' .. call.role, me)
return { mine = true, takenOver = rc('HGET', key('crawl'), 'first ' .. call.role) ~= me, totals = totals() }`);

export const finishSeeding = memberScript(`
rc('HSET', key('crawl'), 'seeded', 1)
tellAll()`);

export const leave = memberScript(`
local sums = totals()
if call.finished and isDry() and (rc('HGET', key('crawl'), 'ender') or me) == me then
  rc('HSET', head, 'finished', call.crawl, 'totals', cjson.encode(sums))
  rc('HDEL', head, 'id', 'version')
  tellAll()
  return { over = true, totals = sums }
end
dismiss(me)
rc('DEL', receipts)
-- It stays on the list, as dead, so that another worker adopts its outbox.
rc('ZADD', key('workers'), 0, me)
return { totals = sums }`);
