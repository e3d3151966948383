export interface Alarm {
  /** Taken from the browser's own timers, so that the page can be given it. */
  id: number;
  dueAt: number;
}

export type Clock = ReturnType<typeof createClock>;

/** Puts all of the page's clocks and timers on one time, which can be moved. */
export function createClock() {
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

  /** These are costly to reach, and need nothing until time has moved. */
  function shiftCalendars(): void {
    const formats = Intl.DateTimeFormat.prototype;
    const { get } = Object.getOwnPropertyDescriptor(formats, 'format') as Required<PropertyDescriptor>;
    const withNow = <T extends (date?: number) => unknown>(format: T): T =>
      new Proxy(format, { apply: (_format, self, [date = dateNow()]) => format.call(self, date) });
    Object.defineProperty(formats, 'format', {
      get: new Proxy(get, { apply: (_get, self) => withNow(get.call(self)) }),
    });
    formats.formatToParts = withNow(formats.formatToParts);
    const temporalNow = Reflect.get(window, 'Temporal')?.Now;
    // A polyfill asks `Date`.
    if (!String(temporalNow?.instant).includes('[native code]')) return;
    const instant = temporalNow.instant;
    temporalNow.instant = () => instant().add({ milliseconds: Math.round(offset()) });
    const zoned = (zone = temporalNow.timeZoneId()) => temporalNow.instant().toZonedDateTimeISO(zone);
    temporalNow.zonedDateTimeISO = zoned;
    for (const part of ['DateTime', 'Date', 'Time'])
      temporalNow[`plain${part}ISO`] = (zone?: string) => zoned(zone)[`toPlain${part}`]();
  }

  return {
    now,
    /** How far it is ahead of real time. */
    offset,
    /** How much longer it stands still. */
    standstill,

    set(delay: number, callback: () => void): Alarm {
      const ring = (): void => {
        alarms.delete(alarm);
        callback();
      };
      const id = setTimer(ring, delay + Math.ceil(standstill()));
      const alarm = { id, dueAt: now() + delay };
      alarms.set(alarm, { timer: id, ring });
      return alarm;
    },

    cancel(alarm: Alarm): void {
      clearTimer(alarms.get(alarm)?.timer);
      alarms.delete(alarm);
    },

    alarms: (): Alarm[] => [...alarms.keys()],

    /** A move back makes it stand still for that long. */
    move(ms: number): void {
      if (floor === 0) shiftCalendars();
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
