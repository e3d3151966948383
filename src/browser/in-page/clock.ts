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

  function shift(owner: object, name: string): void {
    const { get, set } = Object.getOwnPropertyDescriptor(owner, name) as Required<PropertyDescriptor>;
    const plus = (time: unknown, ms: number): unknown => (typeof time === 'number' ? time + ms : time);
    Object.defineProperty(owner, name, {
      get: new Proxy(get, { apply: (_get, self) => plus(get.call(self), offset()) }),
      set: set && new Proxy(set, { apply: (_set, self, [time]) => set.call(self, plus(time, -offset())) }),
    });
  }
  Performance.prototype.now = new Proxy(Performance.prototype.now, { apply: now });
  Date.now = new Proxy(realDate, { apply: dateNow });
  // Frameworks drop an event that seems older than its listener.
  shift(Event.prototype, 'timeStamp');
  // Animation libraries start an animation at `performance.now()`.
  shift(Animation.prototype, 'startTime');
  shift(AnimationTimeline.prototype, 'currentTime');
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
