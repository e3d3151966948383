const MIDDLE = 2 ** 19;
const FINE = 1000;
const WHOLE = 400_000;

/**
 * A request's priority, which is any number with higher first, as one of BullMQ's, which are whole numbers below 2^21
 * with lower first. Steps of 0.01 are told apart up to 1,000, steps of 1 up to 400,000, and of 4% beyond. Ranks are
 * even: the odd one before each is for jobs that have come back, which arrived before all their equals that still wait.
 */
export function rankOf(priority: number): number {
  const size = Math.abs(priority);
  const steps =
    Math.min(size, FINE) * 100 + Math.max(Math.min(size, WHOLE) - FINE, 0) + Math.max(Math.log(size / WHOLE), 0) * 30;
  return 2 * (MIDDLE - Math.sign(priority) * Math.round(steps));
}
