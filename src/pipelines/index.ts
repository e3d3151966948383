export { PipelineChain, type PipelineChainOptions } from './chain.js';
export { type ChangedItemsOptions, ChangedItemsPipeline } from './changed-items.js';
export {
  type CsvOptions,
  CsvPipeline,
  type ExportOptions,
  JsonLinesPipeline,
  JsonPipeline,
  type SqliteOptions,
  SqlitePipeline,
} from './exports.js';
export { type FilesOptions, FilesPipeline, type StoredFile } from './folders/files-pipeline.js';
export { MarkdownPipeline } from './folders/markdown-pipeline.js';
export { usesState } from './host.js';
export { ItemPipeline, MemoryPipeline, type PipelineSpider } from './item-pipeline.js';
export { toJson } from './values.js';
