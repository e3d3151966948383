/// <reference types="node" preserve="true" />
export { BrowserClient } from './browser/browser-client.js';
export type { RequestMatcher } from './browser/network/request-matcher.js';
export type { BrowserClientOptions } from './browser/options.js';
export {
  type Action,
  type ActionTools,
  type BuiltInAction,
  type ChosenOption,
  click,
  type DownloadedFile,
  download,
  eachOption,
  fill,
  paginate,
  screenshot,
  scrollToEnd,
  select,
  settle,
  waitFor,
} from './core/actions.js';
export type { Client, ClientCapabilities, FetchContext, FetchOptions } from './core/contracts/client.js';
export type { Logger } from './core/contracts/logger.js';
export type { PageError, RenderReport } from './core/contracts/render-report.js';
export { DropItem, FetchError, type FetchErrorKind, PageGone, SetupError } from './core/errors.js';
export { type LearnOptions, learnQueries } from './core/learn-queries.js';
export type { Outcome, RunChecks } from './core/outcome.js';
export { type Callback, Request, type RequestOptions } from './core/request.js';
export { HttpResponse, type HttpResponseInit } from './core/response.js';
export { SpiderResponse } from './core/spider-response.js';
export type { Stats } from './core/stats.js';
export {
  type CsvOptions,
  CsvPipeline,
  type ExportOptions,
  JsonLinesPipeline,
  JsonPipeline,
  MarkdownPipeline,
  type SqliteOptions,
  SqlitePipeline,
} from './exports/exports.js';
export { type FilesOptions, FilesPipeline, type StoredFile } from './exports/folders/files-pipeline.js';
export {
  type Chunk,
  type ChunkOptions,
  chunks,
  css,
  type Infer,
  jmespath,
  type MainContent,
  type MarkdownOptions,
  type Model,
  model,
  type Price,
  type Product,
  type ProductVariant,
  parsePrice,
  type Query,
  Selection,
  type StructuredData,
  xpath,
} from './extract/index.js';
export type { LearnedQueries } from './extract/learn/learn.js';
export { isPrivateAddress } from './http/address-guard.js';
export { FakeClient } from './http/fake-client.js';
export type { FetchManyOptions } from './http/fetch-many.js';
export { HttpClient } from './http/http-client.js';
export type { HttpClientOptions, SessionOptions } from './http/options.js';
export { rotate } from './http/sessions/identity.js';
export type { ItemChange, ItemChanges, ItemFields } from './items/history/records.js';
export type {
  FetchPurpose,
  Middleware,
  MiddlewareContext,
  MiddlewareSpider,
  NextFetch,
} from './middleware/middleware.js';
export { telemetry } from './middleware/telemetry.js';
export { type ChangedItemsOptions, ChangedItemsPipeline } from './pipelines/changed-items.js';
export { ItemPipeline, MemoryPipeline, type PipelineSpider } from './pipelines/item-pipeline.js';
export type { GoneDetails } from './recrawl/records/records.js';
export { ModelSpider } from './spider/model-spider.js';
export { type BadRow, type ReadUrlsOptions, readUrls } from './spider/seeds/read-urls.js';
export { StaticPaginator } from './spider/seeds/static-paginator.js';
export type { SpiderOptions } from './spider/settings.js';
export { type CrawlFailure, type CrawlOptions, Spider } from './spider/spider.js';
export type { WatchSettings, WebhookOptions } from './watch/options.js';
