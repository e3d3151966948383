import type { Alarm, Clock } from './types.js';

/** Puts all of the page's clocks and timers on one time, which can be moved. */
export function createClock(): Clock {
  const realNow = performance.now.bind(performance);
  const realDate = Date.now;
  const setTimer = window.setTimeout.bind(window);
  const clearTimer = window.clearTimeout.bind(window);
  const alarms = new Map<Alarm, { timer: number; ring(): void }>();
  let lead = 0;
  /** Time never runs backwards: after a move back it stands here until it has caught up. */
  let floor = 0;
  const standstill = (): number => (floor > 0 ? Math.max(floor - realNow() - lead, 0) : 0);
  const offset = (): number => lead + standstill();
  const now = (): number => Math.max(realNow() + lead, floor);
  const dateNow = (): number => realDate() + Math.round(offset());

  const shifted = <T extends () => number>(native: T): T =>
    new Proxy(native, { apply: (target, self) => Reflect.apply(target, self, []) + offset() });
  Performance.prototype.now = new Proxy(Performance.prototype.now, { apply: now });
  Date.now = new Proxy(realDate, { apply: dateNow });
  // Frameworks drop an event that seems older than its listener.
  const timeStamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp') as { get(): number };
  Object.defineProperty(Event.prototype, 'timeStamp', { ...timeStamp, get: shifted(timeStamp.get) });
  window.Date = new Proxy(Date, {
    apply: () => String(new Date(dateNow())),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [dateNow()], newTarget),
  });
  Date.prototype.constructor = window.Date;

  return {
    now,
    offset,
    standstill,

    set(delay, callback) {
      const ring = (): void => {
        alarms.delete(alarm);
        callback();
      };
      const id = setTimer(ring, delay + Math.ceil(standstill()));
      const alarm = { id, dueAt: now() + delay };
      alarms.set(alarm, { timer: id, ring });
      return alarm;
    },

    cancel(alarm) {
      clearTimer(alarms.get(alarm)?.timer);
      alarms.delete(alarm);
    },

    alarms: () => [...alarms.keys()],

    move(ms) {
      floor = now();
      lead += ms;
      const raw = realNow() + lead;
      for (const [{ dueAt }, entry] of [...alarms].sort(([one], [other]) => one.dueAt - other.dueAt)) {
        clearTimer(entry.timer);
        entry.timer = setTimer(entry.ring, Math.ceil(dueAt - raw));
      }
    },
  };
}
