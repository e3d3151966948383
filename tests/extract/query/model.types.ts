// Checked by the compiler, in model.test.ts.
import { z } from 'zod';
import { css, type Infer, jmespath, model, xpath } from '../../../src/extract/index.js';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

const Book = model({
  title: 'h1::text',
  tags: { query: css('.tag::text'), multiple: true, limit: 5 },
  sizes: { query: 'i::text', multiple: true, extractor: (text) => text.length, default: [] },
  codes: { query: 'i::text', multiple: true, schema: z.array(z.string()) },
  notes: { query: 'i::text', multiple: true, schema: z.array(z.string()).catch([]) },
  price: { query: xpath('//p/text()'), extractor: parseFloat, schema: z.number() },
  stock: { query: '.stock::text', default: 'unknown' },
  rank: { query: 'b::text', extractor: Number, default: null },
  author: { query: '.author', model: model({ name: '::text' }) },
  raw: jmespath('a'),
  cents: { query: jmespath('a'), extractor: (euros: number) => euros * 100, default: 0 },
});

export const isPrecise: Same<
  Infer<typeof Book>,
  {
    title: string | undefined;
    tags: string[];
    sizes: number[];
    codes: string[];
    notes: string[];
    price: number;
    stock: string;
    rank: number | null;
    author: { name: string | undefined } | undefined;
    raw: unknown;
    cents: number;
  }
> = true;
