import { expect, test } from '@playwright/test';
import { holdsTheDate } from '../../../src/browser/dependencies/dated-url.js';

const NOW = Date.UTC(2031, 2, 7, 12);
const holds = (request: string, pageUrl = 'https://x.test/') => holdsTheDate(request, pageUrl, NOW);

test("knows the day's date in its usual spellings", () => {
  const spellings = [
    ...['/2031-03-07.json', '?d=20310307', '?d=7%2F3%2F2031', `?from=${NOW}`, '?year=2031&month=3&day=7'],
    ...['?d=Fri%20Mar%2007%202031', '?d=March+7%2C+2031', '/q {"year":2031,"month":3,"day":7}'],
  ];
  expect(spellings.filter((request) => !holds(request))).toEqual([]);
});

test("passes other dates, cache busters and a date in the page's own URL", () => {
  expect(
    ['/2030-03-07', `?_=${NOW}`, '/product/372031999', '?page=3&size=7'].filter((request) => holds(request)),
  ).toEqual([]);
  expect(holds('/api/2031-03-07', 'https://x.test/news/2031/03/07')).toBe(false);
});
